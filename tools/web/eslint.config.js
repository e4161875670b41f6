import js from '@eslint/js';
import globals from 'globals';

const asMarkup = "a pack's text must stay text";

export default [
  { ignores: ['web/vendor'] },
  js.configs.recommended,
  { files: ['*.cjs'], languageOptions: { globals: globals.commonjs } },
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error', 'no-eval': 'error', 'no-implied-eval': 'error', 'no-var': 'error', 'prefer-const': 'error',
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: asMarkup }))],
      'no-restricted-syntax': ['error', { selector: 'TemplateElement[value.raw=/dangerouslySetInnerHTML/]', message: asMarkup }],
    },
  },
];
