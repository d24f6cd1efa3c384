//! The flags `double_quotes` and `back_quotes`, which each module has for itself.
//!
//! The machine's syntax holds those of `user`. Any other module starts from the defaults.

use super::{loader, position};
use crate::machine::Machine;
use crate::syntax::Quotes;
use crate::term::{Atom, Cell, Fault, Outcome, known};

/// How double quotes read, and then how back quotes do.
pub(super) type Forms = [Quotes; 2];

const FLAGS: [&str; 2] = ["double_quotes", "back_quotes"];
const DEFAULTS: Forms = [Quotes::String, Quotes::Codes];

/// The module whose text is being read.
fn source_module(m: &mut Machine) -> Atom {
    position(m).map_or(known::USER, |(_, module)| module)
}

/// The forms of the module whose text is being read.
pub fn forms(m: &mut Machine) -> Forms {
    let module = source_module(m);
    forms_of(m, module)
}

pub fn forms_of(m: &mut Machine, module: Atom) -> Forms {
    match module {
        known::USER => [m.syntax.double_quotes, m.syntax.back_quotes],
        module => loader(m).quotes.get(&module).copied().unwrap_or(DEFAULTS),
    }
}

/// Returns false if the flag is neither of the two.
pub fn set_flag(m: &mut Machine, flag: Cell, value: Cell) -> Outcome {
    let Some(index) = FLAGS.iter().position(|&name| m.heap.atom_text(flag) == Some(name)) else {
        return Ok(false);
    };
    let mut forms = forms(m);
    let form = m.heap.atom_text(value).and_then(|name| name.parse().ok());
    forms[index] = form.ok_or_else(|| Fault::domain(FLAGS[index], value))?;
    match source_module(m) {
        known::USER => _ = swap(m, forms),
        module => _ = loader(m).quotes.insert(module, forms),
    }
    Ok(true)
}

/// Lets `read` use the machine's syntax, with the forms of the module whose text it reads.
pub(super) fn reading<T>(m: &mut Machine, read: impl FnOnce(&mut Machine) -> T) -> T {
    let own = forms(m);
    let of_user = swap(m, own);
    let outcome = read(m);
    swap(m, of_user);
    outcome
}

/// A module that is loaded again must read as it did the first time.
pub(super) fn reset(m: &mut Machine, module: Atom) {
    loader(m).quotes.remove(&module);
}

fn swap(m: &mut Machine, [double, back]: Forms) -> Forms {
    [
        std::mem::replace(&mut m.syntax.double_quotes, double),
        std::mem::replace(&mut m.syntax.back_quotes, back),
    ]
}
