// Starts throng lsp for JSON files. The server passes over those that lie in no pack.
const { workspace } = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

/** @param {import('vscode').ExtensionContext} context */
exports.activate = (context) => {
  const settings = workspace.getConfiguration('throng');
  const bases = settings.get('bases', /** @type {string[]} */ ([]));
  const server = { command: settings.get('path', 'throng'), args: ['lsp', ...bases.map((base) => `--base=${base}`)] };
  const documentSelector = ['json', 'jsonc'].map((language) => ({ scheme: 'file', language }));
  const client = new LanguageClient('throng', 'Throng', server, { documentSelector });
  context.subscriptions.push(client);
  return client.start();
};
