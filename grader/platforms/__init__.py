"""What each CI platform is told. All of it is made from the score document alone."""
