"""The bi-aspect paper's human study: blinded sheets for judges, and their scores."""
