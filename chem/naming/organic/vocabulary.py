"""The words that are only read: endings, prefixes, and older names in terms of today's."""

from chem.core.elements import ELEMENTS, METALS
from chem.core.states import STATES
from chem.naming.counting import MULTIPLIERS
from chem.naming.organic.tree import EndingGroup
from chem.naming.organic.words import HALIDES, HALO, Family

# What is on the carbon of each group that has one, by its endings in a chain and on a ring
_ACYL = {
    ("oicacid", "carboxylicacid"): ("(=O)(O)", Family.ACID),
    ("oate", "carboxylate"): ("(=O)({})", Family.ESTER),
    ("amide", "carboxamide"): ("(=O)(N{})", Family.AMIDE),
    ("nitrile", "carbonitrile"): ("(#N)", Family.NITRILE),
    **{
        (f"oyl{many}{word}", f"carbonyl{many}{word}"): (f"(=O)({symbol})", Family.ACYL_HALIDE)
        for symbol, word in HALIDES.items()
        for many in MULTIPLIERS[1:5]
    },
}
SUFFIXES = {
    "ol": EndingGroup("(O)", 1, Family.ALCOHOL),
    "olate": EndingGroup("([O-])", 1, Family.ALKOXIDE),
    "thiol": EndingGroup("(S)", 1, Family.THIOL),
    "amine": EndingGroup("(N{})", 1, Family.AMINE),
    "aminium": EndingGroup("([N+]{})", 1),
    "one": EndingGroup("(=O)", 2, Family.KETONE),
    "al": EndingGroup("(=O)", 2, Family.ALDEHYDE, at_end=True),
    "carbaldehyde": EndingGroup("(C=O)", 1, Family.ALDEHYDE),
    "carboxaldehyde": EndingGroup("(C=O)", 1, Family.ALDEHYDE),
    **{words[0]: EndingGroup(on, 3, family, at_end=True) for words, (on, family) in _ACYL.items()},
    **{words[1]: EndingGroup(f"(C{on})", 1, family) for words, (on, family) in _ACYL.items()},
}
SUFFIXES["onitrile"] = SUFFIXES["nitrile"]
SIDE_ENDINGS = {
    "yl": EndingGroup("", 1, lead=""),
    "ylidene": EndingGroup("", 2, lead="="),
    "oxy": EndingGroup("", 1, lead="O"),
    "oyl": EndingGroup("(=O)", 3, at_end=True, lead=""),
    "carbonyl": EndingGroup("", 1, lead="C(=O)"),
    "amido": EndingGroup("(=O)", 3, at_end=True, lead="N{}"),
    "carboxamido": EndingGroup("", 1, lead="N{}C(=O)"),
    # The halves of an anhydride
    "oic": EndingGroup("(=O)", 3, at_end=True, lead=""),
    "carboxylic": EndingGroup("", 1, lead="C(=O)"),
}
BENZYL = EndingGroup("", 1, lead="C")

SIMPLE_PREFIXES = {
    **{word: symbol for symbol, word in HALO.items()},
    **{"nitro": "[N+](=O)[O-]", "hydroxy": "O", "hydroxyl": "O", "oxo": "=O"},
    **{"keto": "=O", "cyano": "C#N", "carboxy": "C(=O)O", "epoxy": "O", "acetoxy": "OC(C)=O"},
    **{"trifluoromethyl": "C(F)(F)F", "benzylidene": "=Cc1ccccc1", "anilino": "Nc1ccccc1"},
    "chloroformyl": "C(=O)Cl",
    "hydrogen": "[H]",  # of a half ester or an acid salt
}
# Prefixes that bear the groups named before them: their SMILES, and the least and most groups
LINKS = {
    **{"amino": ("N", 0, 2), "carbamoyl": ("C(=O)N", 0, 2), "sulfanyl": ("S", 0, 1)},
    **{"oxy": ("O", 1, 1), "thio": ("S", 1, 1), "carbonyl": ("C(=O)", 1, 1)},
    "mercapto": ("S", 0, 1),
}
# The same for the last word of a name such as ethyl alcohol
CLASSES = {
    **{word: (symbol, 1, 1) for symbol, word in HALIDES.items()},
    **{"alcohol": ("O", 1, 1), "mercaptan": ("S", 1, 1), "cyanide": ("N#C", 1, 1)},
    **{"ether": ("O", 2, 2), "ketone": ("O=C", 2, 2), "sulfide": ("S", 2, 2)},
    **{"thioether": ("S", 2, 2), "anhydride": ("O", 2, 2), "thiol": ("S", 1, 1)},
    **{"amine": ("N", 1, 3), "ammonium": ("[N+]", 1, 4)},
}

# Older words that take prefixes at the same locants as what they stand for
OPEN_GROUPS = {
    **{"phenyl": "benzenyl", "phenoxy": "benzenoxy", "vinyl": "ethenyl", "allyl": "prop-2-enyl"},
    **{"methylene": "methylidene", "amyl": "pentyl", "propargyl": "prop-2-ynyl"},
    **{"vinylidene": "ethenylidene", "lauryl": "dodecyl", "cetyl": "hexadecyl"},
    **{"myristyl": "tetradecyl", "stearyl": "octadecyl", "crotyl": "but-2-enyl"},
}
_BRANCHED = {
    **{"isoprop": "1-methyleth", "iprop": "1-methyleth", "secprop": "1-methyleth"},
    **{"isobut": "2-methylprop", "ibut": "2-methylprop", "secbut": "1-methylprop"},
    **{"sbut": "1-methylprop", "tertbut": "1,1-dimethyleth", "tbut": "1,1-dimethyleth"},
    **dict.fromkeys(("isopent", "isoam"), "3-methylbut"),
    **dict.fromkeys(("tertpent", "tpent", "tertam", "tam"), "1,1-dimethylprop"),
    **{"neopent": "2,2-dimethylprop", "isohex": "4-methylpent"},
}
CLOSED_GROUPS = {
    **{old + end: new + end for old, new in _BRANCHED.items() for end in ("yl", "oxy", "ylidene")},
    **{"isopropenyl": "1-methylethenyl", "phenethyl": "2-phenylethyl", "trityl": "triphenylmethyl"},
    **{"benzhydryl": "diphenylmethyl", "methallyl": "2-methylprop-2-enyl"},
}

# Each old acid's stem, and the name of its acid
ACIDS = {
    **{"form": "methanoic", "acet": "ethanoic", "propion": "propanoic", "butyr": "butanoic"},
    **{"valer": "pentanoic", "capro": "hexanoic", "capryl": "octanoic", "laur": "dodecanoic"},
    **{"myrist": "tetradecanoic", "palmit": "hexadecanoic", "stear": "octadecanoic"},
    **{"isobutyr": "2-methylpropanoic", "isovaler": "3-methylbutanoic", "acryl": "prop-2-enoic"},
    **{"pival": "2,2-dimethylpropanoic", "methacryl": "2-methylprop-2-enoic"},
    **{"oxal": "ethanedioic", "malon": "propanedioic", "succin": "butanedioic"},
    **{"glutar": "pentanedioic", "adip": "hexanedioic", "pimel": "heptanedioic"},
    **{"suber": "octanedioic", "azela": "nonanedioic", "sebac": "decanedioic"},
    **{"male": "(Z)-but-2-enedioic", "fumar": "(E)-but-2-enedioic", "pyruv": "2-oxopropanoic"},
    **{"lact": "2-hydroxypropanoic", "glycol": "2-hydroxyethanoic", "benzo": "benzenecarboxylic"},
    **{"acetoacet": "3-oxobutanoic", "salicyl": "2-hydroxybenzenecarboxylic"},
    **{"phthal": "benzene-1,2-dicarboxylic", "isophthal": "benzene-1,3-dicarboxylic"},
    **{"terephthal": "benzene-1,4-dicarboxylic", "tolu": "methylbenzenecarboxylic"},
}
ACIDS["benz"] = ACIDS["benzo"]
# These look like an acid's stem and ending, but are alkyl groups or other substances.
NOT_OF_ACIDS = ("benzyl", "benzic", "benzate", "lauryl", "myristyl", "palmityl", "stearyl")
# What follows such a stem, and the suffixes that it stands for in a chain and on a ring
ACID_ENDINGS = {
    **{"icacid": ("oicacid", "carboxylicacid"), "ate": ("oate", "carboxylate")},
    **{"amide": ("amide", "carboxamide"), "aldehyde": ("al", "carbaldehyde")},
    **dict.fromkeys(("onitrile", "nitrile"), ("nitrile", "carbonitrile")),
    **dict.fromkeys(("yl", "oyl"), ("oyl", "carbonyl")),
    **{"amido": ("amido", "carboxamido"), "ic": ("oic", "carboxylic")},
    **{
        f"{yl}{many}{word}": (f"oyl{word}", f"carbonyl{word}")
        for yl in ("yl", "oyl")
        for many in ("", "di")
        for word in HALIDES.values()
    },
}

OPEN_PARENTS = {
    **{"phenol": "benzenol", "phenoxide": "benzenolate", "phenolate": "benzenolate"},
    **{"aniline": "benzenamine", "phenylamine": "benzenamine", "anilinium": "benzenaminium"},
    **{"toluene": "1-methylbenzene", "xylene": "dimethylbenzene", "cresol": "methylbenzenol"},
    **{"toluidine": "methylbenzenamine", "anisole": "1-methoxybenzene"},
    **{"catechol": "benzene-1,2-diol", "resorcinol": "benzene-1,3-diol"},
    **{"hydroquinone": "benzene-1,4-diol", "thiophenol": "benzenethiol"},
    **{"phenylenediamine": "benzenediamine", "ethylenediamine": "ethane-1,2-diamine"},
    **{"ethylene": "ethene", "acetylene": "ethyne", "propylene": "prop-1-ene"},
    **{"butylene": "butene", "allene": "propa-1,2-diene", "acetone": "propan-2-one"},
    **{f"{stem}oxide": f"{stem}an-1-olate" for stem in ("meth", "eth", "prop", "but")},
}
# These take no prefixes, or only at locants 3 to 5 of their ring: other locants have two meanings.
CLOSED_PARENTS = {
    **{"styrene": "1-ethenylbenzene", "acetophenone": "1-ethanoylbenzene"},
    **{"cumene": "1-isopropylbenzene", "isoprene": "2-methylbuta-1,3-diene"},
    **{"isobutane": "2-methylpropane", "isopentane": "2-methylbutane"},
    **{"neopentane": "2,2-dimethylpropane", "isohexane": "2-methylpentane"},
    **dict.fromkeys(("isobutene", "isobutylene"), "2-methylpropene"),
    **{"isopropanol": "propan-2-ol", "isobutanol": "2-methylpropan-1-ol"},
    **dict.fromkeys(("secbutanol", "sbutanol"), "butan-2-ol"),
    **dict.fromkeys(("tertbutanol", "tbutanol"), "2-methylpropan-2-ol"),
    **dict.fromkeys(("tertbutoxide", "tbutoxide"), "2-methylpropan-2-olate"),
    **{"isopropoxide": "propan-2-olate", "isobutyleneoxide": "1,2-epoxy-2-methylpropane"},
    **{"ethyleneoxide": "1,2-epoxyethane", "propyleneoxide": "1,2-epoxypropane"},
    **{"ethyleneglycol": "ethane-1,2-diol", "propyleneglycol": "propane-1,2-diol"},
    **{"styreneoxide": "1,2-epoxy-1-phenylethane", "hexamethylenediamine": "hexane-1,6-diamine"},
    **{f"cyclo{s}eneoxide": f"1,2-epoxycyclo{s}ane" for s in ("pent", "hex", "hept", "oct")},
    **{
        f"{old}{di}{HALIDES[symbol]}": new.format(f"di{halo}")
        for old, new in (
            *(("methylene", "{}methane"), ("ethylene", "1,2-{}ethane")),
            *(("propylene", "1,2-{}propane"), ("ethylidene", "1,1-{}ethane")),
            ("vinylidene", "1,1-{}ethene"),
        )
        for di in ("", "di")
        for symbol, halo in HALO.items()
    },
}

# Each cation's SMILES without its charge, and the charges that it has unless a numeral says so
CATIONS = {ELEMENTS[symbol].name: (symbol, STATES[symbol].usual) for symbol in METALS} | {
    "ammonium": ("NH4", (1,)),
    **{"ferrous": ("Fe", (2,)), "ferric": ("Fe", (3,)), "stannous": ("Sn", (2,))},
    **{"cuprous": ("Cu", (1,)), "cupric": ("Cu", (2,)), "mercuric": ("Hg", (2,))},
}
