export { paintedWidth as default } from '../../text/painted.ts';
