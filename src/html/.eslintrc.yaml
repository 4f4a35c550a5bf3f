root: true
extends: eslint:recommended
env: {browser: true, es2017: true}
globals: {ResizeObserver: readonly}
parserOptions: {ecmaVersion: 2019, ecmaFeatures: {impliedStrict: true}}
rules:
  eqeqeq: error
  max-len: [error, 120]
  no-shadow: error
  no-var: error
  prefer-const: error
  quotes: [error, double]
  semi: error
  # Labels stay text.
  no-eval: error
  no-implied-eval: error
  no-restricted-properties:
    [error, {property: innerHTML}, {property: outerHTML}, {property: insertAdjacentHTML}, {property: write}]
