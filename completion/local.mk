zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = completion/_passtime

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = completion/passtime.bash

TESTS += tests/e2e/help.sh tests/terminal/completion.sh
EXTRA_DIST += tests/e2e/help.sh tests/terminal/completion.sh
