"""`grade batch`: from a class download to a gradebook. Start reading at pipeline.py."""
