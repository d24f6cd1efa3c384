//! The parts of SWI-Prolog that gridlog lacks, so that a program which needs one is told its name.

use super::Diagnostic;
use crate::machine::Machine;
use crate::syntax::LACKS;

struct Feature {
    name: &'static str,
    /// Names, with spaces between them. One that ends in `_` or `/` stands for all that start so.
    libraries: &'static str,
    predicates: &'static str,
    /// Names so plain that they point to the feature only in a program that mentions its library.
    plain_predicates: &'static str,
    /// Whether it has syntax of its own, which cannot be read without it.
    has_notation: bool,
    advice: &'static str,
}

const FEATURES: &[Feature] = &[
    Feature {
        name: "dicts",
        libraries: "dicts",
        predicates: "get_dict put_dict del_dict is_dict dict_pairs dict_create dict_keys",
        plain_predicates: "",
        has_notation: true,
        advice: "a list of Key-Value pairs or library(assoc) can hold the same",
    },
    Feature {
        name: "CLP(R) or CLP(Q)",
        libraries: "clpr clpq clpqr clp/clpr clp/clpq simplex",
        predicates: "",
        plain_predicates: "{} entailed minimize maximize inf sup bb_inf dump",
        has_notation: false,
        advice: "library(clpfd) has constraints over integers, and is/2 has exact fractions",
    },
    Feature {
        name: "CLP(B)",
        libraries: "clpb clp/clpb",
        predicates: "",
        plain_predicates: "sat taut labeling sat_count weighted_maximum random_labeling",
        has_notation: true,
        advice: r"library(clpfd) has #/\, #\/ and #==> for variables in 0..1",
    },
    Feature {
        name: "CHR",
        libraries: "chr chr/",
        predicates: "chr_ find_chr_constraint",
        plain_predicates: "",
        has_notation: true,
        advice: "put_attr/3 and when/2 are there for writing constraints of your own",
    },
    Feature {
        name: "threads",
        libraries: "thread_pool threadutil",
        predicates: "thread_ mutex_ message_queue_",
        plain_predicates: "",
        has_notation: false,
        advice: "a program runs one goal at a time",
    },
    Feature {
        name: "engines",
        libraries: "lazy_lists",
        predicates: "engine_create engine_next engine_destroy engine_yield engine_post",
        plain_predicates: "",
        has_notation: false,
        advice: "findnsols/4 and limit/2 take a few answers at a time",
    },
    Feature {
        name: "the well-founded semantics",
        libraries: "wfs",
        predicates: "call_delays call_residual_program",
        plain_predicates: "",
        has_notation: false,
        advice: "tnot/1 works where no goal depends on its own negation",
    },
    Feature {
        name: "the HTTP libraries",
        libraries: "http/",
        predicates: "http_open http_server http_handler http_get",
        plain_predicates: "",
        has_notation: false,
        advice: "a program cannot reach the network",
    },
];

impl Feature {
    fn diagnostic(&self) -> Diagnostic {
        Diagnostic::error(format!("{LACKS} {}", self.name)).help(self.advice)
    }

    fn is_mentioned(&self, m: &Machine) -> bool {
        let mut own_files = m.program.files.iter().filter(|file| !file.is_embedded);
        own_files.any(|file| {
            self.libraries.split(' ').any(|name| file.text.contains(&format!("library({name})")))
        })
    }
}

fn lists(names: &str, wanted: &str) -> bool {
    let matches = |name: &str| match name.ends_with(['_', '/']) {
        true => wanted.starts_with(name),
        false => wanted == name,
    };
    names.split_whitespace().any(matches)
}

/// The message for a library that is part of a missing feature.
pub fn of_library(name: &str) -> Option<Diagnostic> {
    FEATURES.iter().find(|feature| lists(feature.libraries, name)).map(Feature::diagnostic)
}

/// The same for an unknown predicate.
pub fn of_predicate(m: &Machine, name: &str) -> Option<Diagnostic> {
    let feature = FEATURES.iter().find(|feature| {
        lists(feature.predicates, name)
            || lists(feature.plain_predicates, name) && feature.is_mentioned(m)
    });
    feature.map(Feature::diagnostic)
}

pub fn is_about_missing_feature(diagnostic: &Diagnostic) -> bool {
    diagnostic.message().contains(LACKS)
}

/// Whether a message is about a missing feature whose notation will cause syntax errors.
pub fn spoils_syntax(message: &str) -> bool {
    FEATURES.iter().any(|feature| feature.has_notation && message.ends_with(feature.name))
}
