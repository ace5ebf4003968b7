"""The commit of each model on the hub that the project is tested with.

A model's owner may change its main branch, and an adapter only suits the weights that it was
trained on.
"""

REVISIONS = {
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "dslim/bert-base-NER": "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    "facebook/bart-base": "aadd2ab0ae0c8268c7c9693540e9904811f36177",
    "facebook/bart-large-cnn": "37f520fa929c961707657b28798b30c003dd100b",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


def revision_of(model: str) -> str:
    """A folder, or a model of the user's own choosing, is taken as it is."""
    return REVISIONS.get(model, "main")
