extends: eslint:recommended
env: {browser: true, es2017: true}
parserOptions: {ecmaVersion: 2018, sourceType: module}
rules:
  curly: error
  eqeqeq: error
  max-len: [error, 140]
  no-var: error
  prefer-const: error
