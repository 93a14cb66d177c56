import { Argument, type Command } from 'commander';
import { withExamples } from '../help.ts';
import { print } from '../output.ts';
import bash from '../shell/reprise.bash';
import fish from '../shell/reprise.fish';
import zsh from '../shell/reprise.zsh';

// Each script only hands the typed words to reprise and quotes what comes back. None evaluates a session's name.
const SCRIPTS = { bash, zsh, fish };

export function define(command: Command): void {
  command
    .addArgument(new Argument('<shell>', 'the shell to complete in').choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => print(SCRIPTS[shell].trimEnd()));
  withExamples(command, {
    'eval "$(reprise completion bash)"': 'in ~/.bashrc',
    'eval "$(reprise completion zsh)"': 'in ~/.zshrc, after compinit',
    'reprise completion fish | source': 'in ~/.config/fish/config.fish',
  });
}
