const API_KEY = 'sk-ant-dummy-key-for-the-mock-api';

/** What `.claude.json` needs for Claude Code to start without a question. */
export const ONBOARDED = {
  hasCompletedOnboarding: true,
  customApiKeyResponses: { approved: [API_KEY.slice(-20)], rejected: [] },
};

/** The variables that keep Claude Code on a mock API, which is also its proxy. */
export function offline(url: string) {
  return {
    ANTHROPIC_API_KEY: API_KEY,
    ANTHROPIC_BASE_URL: url,
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
    DISABLE_AUTOUPDATER: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
  };
}
