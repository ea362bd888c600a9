"""One model of a question, for quizzes, practice and worksheets. It needs no reference."""
