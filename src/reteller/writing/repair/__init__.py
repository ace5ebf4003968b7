"""Make a text read well again after its edits and cuts."""
