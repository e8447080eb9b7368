"""/draft: advice during a draft, mock drafts, keepers, the cheat sheet and grades."""
