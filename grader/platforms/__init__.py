"""What each CI platform is told. All of its text and points come from the score document."""
