"""Every method, by name. The commands, the study, the config check and the figures follow it."""

from dataclasses import replace
from functools import partial

from tnb.core.errors import InputError, near_names
from tnb.models.method import Method

_TNB, _ERRMIN = "tnb.models.bayes:TransductiveNB", "tnb.models.bayes:ErrorMinimizingNB"
_SVM, _FEWLABEL = "tnb.models.svm:TransductiveSVM", "tnb.models.fewlabel:FewLabelClassifier"
_LDA, _QDA, _GNB = (f"tnb.models.gaussian:{name}" for name in ("LDA", "QDA", "GaussianNB"))
_LIBRARY_LDA = "sklearn.discriminant_analysis:LinearDiscriminantAnalysis"
_TEXT, _DOCUMENTS = "tnb.models.text:TextClassifier", "tnb.models.documents:DocumentClassifier"
_LOGISTIC = "sklearn.linear_model:LogisticRegression"
_WORDS = ("vocabulary", "smoothing")
_MIXED, _POOLED = (*_WORDS, "train_weight"), (*_WORDS, "labeled_weight")

_semi = partial(Method, unlabeled=True, gives_log_odds=True)
_bayes = partial(_semi, fast_path="bayes", every_ranking=True, look=("vermilion", "s"))
_variant = partial(_bayes, fast_path="variants", axes=(*_MIXED, "rounds"))
_control = partial(_variant, axes=_WORDS, shown=False)
_svm = partial(Method, unlabeled=True, fast_path="svm", look=("purple", "^"))
_text = partial(_semi, fast_path="text", input="text", reads_names=True, offered=False)
_gaussian = partial(Method, features="numbers", fast_path="gaussian")
_gaussian_control = partial(_gaussian, shown=False)

# fmt: off
_ENTRIES = [
    _bayes("nb", "NB", _TNB, {"n_iter": 0}, axes=_WORDS, look=("blue", "o")),
    _bayes("tnb", "TNB", _TNB, {"n_iter": 1}, axes=(*_MIXED, "rounds")),
    _bayes("tnb5", "TNB, 5 rounds", _TNB, {"n_iter": 5}, axes=_MIXED, look=("black", "^")),
    _bayes("tnb_pooled", "TNB, pooled", _TNB, {"combine": "pooled"}, axes=(*_POOLED, "rounds")),
    _variant("tnb_errmin", "TNB, least errors", _ERRMIN, {"error": "count"}),
    _variant("tnb_errmin_logloss", "TNB, least log-loss", _ERRMIN, {"error": "logloss"}),
    _variant("em", "Soft EM", _TNB, {"combine": "em", "n_iter": 10}, axes=_POOLED),
    _control("tnb_oracle", "TNB on the true labels (oracle)"),
    _control("constant", "One score for all", axes=(), gives_log_odds=False),
    _control("nb_labels", "NB's labels as scores", gives_log_odds=False),
    _semi("self_training", "Self-training", fast_path="self_training", look=("grey", "v")),
    _semi("lsa_logistic", "LSA + logistic", None, {"dimensions": 100, "C": 10}, fast_path="lsa",
          look=("orange", "X")),
    _svm("svm", "SVM", _SVM, {"unlabeled_weight": 0}),
    _svm("svm_gap", "Gap-weighted SVM", "tnb.models.gap_svm:GapWeightedSVM", look=("black", "P")),
    _svm("tsvm", "TSVM", _SVM, look=("sky", "v")),
    _svm("tsvm_oracle", "TSVM, true share (oracle)", look=("grey", "X")),
    _semi("fewlabel", "FewLabel", _FEWLABEL, fast_path="fewlabel", axes=("without",),
          look=("green", "D")),
    _svm("svm_all_words", "SVM, all words", None, {"unlabeled_weight": 0}, fast_path="text",
         input="text"),
    _text("fewlabel_text", "TextClassifier", _TEXT, look=("green", "s")),
    Method("minilm_logistic", "MiniLM + logistic", _LOGISTIC, {"C": 30, "max_iter": 1000},
           input="embeddings", gives_log_odds=True, offered=False, look=("sky", "X")),
    _text("minilm_names", "MiniLM, nearest name", input="embeddings", gives_log_odds=False,
          look=("sky", "o")),
    _text("fewlabel_embed", "TextClassifier + MiniLM", _TEXT, {"embedder": True},
          input="embeddings", look=("green", "*")),
    _gaussian("lda", "LDA", _LDA),
    _gaussian("qda", "QDA", _QDA),
    _gaussian("gnb", "Gaussian NB", _GNB),
    _gaussian("lda_log", "LDA on log(x + 0.1)", _LDA, preparation="log"),
    _gaussian("qda_nzv", "QDA, filtered", _QDA, preparation="nzv"),
    _gaussian("gnb_nzv", "Gaussian NB, filtered", _GNB, preparation="nzv"),
    _gaussian_control("lda_nzv", "LDA, filtered", preparation="nzv"),
    _gaussian_control("gnb_product", "Gaussian NB without logarithms"),
    _gaussian_control("gnb_nzv_product", "Gaussian NB without logarithms, filtered",
                      preparation="nzv"),
    _gaussian_control("lda_oracle", "LDA trained on the test rows too (oracle)"),
    _gaussian_control("qda_oracle", "QDA trained on the test rows too (oracle)"),
    Method("sklearn_lda", "scikit-learn's LDA", _LIBRARY_LDA, features="numbers", offered=False),
]
# fmt: on
METHODS = {method.name: method for method in _ENTRIES}
# On raw text, the commands' fewlabel is TextClassifier, less the reading that they do themselves.
TEXT_DEFAULT = replace(METHODS["fewlabel"], estimator=_DOCUMENTS, input="text")
# What `evaluate` compares unless told otherwise. The first is the default of `classify`.
USUAL = {"counts": ["fewlabel", "nb", "tnb", "svm"], "numbers": ["lda", "qda", "gnb", "lda_log"]}


def offered(features: str) -> list[str]:
    """The methods that users can run on these features, the default first."""
    usable = [m.name for m in _ENTRIES if m.offered and m.estimator and m.features == features]
    return sorted(usable, key=lambda name: name != USUAL[features][0])


def choose_method(name: str | None, features: str) -> Method:
    """The named method, or the default. Methods for counts also take a table of numbers."""
    chosen = USUAL[features][0] if name is None else str(name).strip().lower().replace("-", "_")
    choices = offered("counts") + (offered("numbers") if features == "numbers" else [])
    if chosen in choices:
        return TEXT_DEFAULT if (chosen, features) == ("fewlabel", "counts") else METHODS[chosen]
    if chosen in offered("numbers"):
        raise InputError(f"{chosen} is for numbers. For text, use {', '.join(choices)}.")
    if chosen in METHODS:
        raise InputError(f"Only the study can run {chosen}. Choose from {', '.join(choices)}.")
    raise InputError(f"Unknown method {name!r}. {near_names(chosen, choices)}")
