//! The functions that arithmetic may call.

#[derive(Clone, Copy, Debug)]
pub(crate) enum Function {
    /// Takes an angle.
    Circular(fn(f64) -> f64),
    /// Gives an angle.
    Inverse(fn(f64) -> f64),
    Logarithm(fn(f64) -> f64),
    /// `log`, which is to base ten in science and to base e in mathematics.
    CommonLogarithm,
    Other(fn(f64) -> f64),
    Absolute,
}

impl Function {
    /// With angles in radians, and `log` to the base e.
    pub(super) fn at(self, number: f64) -> f64 {
        match self {
            Self::Circular(own) | Self::Inverse(own) | Self::Logarithm(own) | Self::Other(own) => own(number),
            Self::CommonLogarithm => libm::log(number),
            Self::Absolute => number.abs(),
        }
    }

    pub(super) fn is_logarithm(self) -> bool {
        matches!(self, Self::Logarithm(_) | Self::CommonLogarithm)
    }

    /// `None` for the factorial.
    pub(super) fn name(self) -> Option<&'static str> {
        let values = |own: Self| (std::mem::discriminant(&own), [0.3, 1.7].map(|at| own.at(at).to_bits()));
        FUNCTIONS.iter().chain(RARER).find(|(_, own)| values(*own) == values(self)).map(|(names, _)| names[0])
    }

    pub(super) fn inverse(self) -> Option<Self> {
        let Self::Circular(own) = self else { return None };
        let undoes =
            |other: &Self| matches!(other, Self::Inverse(other) if (other(own(0.5)) - 0.5).abs() < 1e-9);
        FUNCTIONS.iter().map(|&(_, other)| other).find(undoes)
    }

    /// The same for any function that has one.
    pub(super) fn any_inverse(self) -> Option<Self> {
        any_function_named(&format!("a{}", self.name()?))
    }
}

#[rustfmt::skip]
const FUNCTIONS: &[(&[&str], Function)] = &[
    (&["sin"], Function::Circular(libm::sin)), (&["cos"], Function::Circular(libm::cos)), (&["tan"], Function::Circular(libm::tan)),
    (&["asin", "arcsin"], Function::Inverse(libm::asin)), (&["acos", "arccos"], Function::Inverse(libm::acos)),
    (&["atan", "arctan"], Function::Inverse(libm::atan)),
    (&["ln", "log_e"], Function::Logarithm(libm::log)), (&["log10", "lg"], Function::Logarithm(libm::log10)),
    (&["log2"], Function::Logarithm(libm::log2)), (&["log"], Function::CommonLogarithm),
    (&["exp"], Function::Other(libm::exp)), (&["sinh"], Function::Other(libm::sinh)), (&["cosh"], Function::Other(libm::cosh)),
    (&["tanh"], Function::Other(libm::tanh)), (&["abs"], Function::Absolute),
];

/// Those that only a formula may call. Among quantities, `sec` is a second.
#[rustfmt::skip]
const RARER: &[(&[&str], Function)] = &[
    (&["sec"], Function::Circular(|x| 1.0 / libm::cos(x))), (&["csc", "cosec"], Function::Circular(|x| 1.0 / libm::sin(x))),
    (&["cot", "cotan"], Function::Circular(|x| 1.0 / libm::tan(x))), (&["arccot", "acot"], Function::Inverse(|x| libm::atan2(1.0, x))),
    (&["sech"], Function::Other(|x| 1.0 / libm::cosh(x))), (&["csch"], Function::Other(|x| 1.0 / libm::sinh(x))),
    (&["coth"], Function::Other(|x| 1.0 / libm::tanh(x))), (&["arsinh", "arcsinh", "asinh"], Function::Other(libm::asinh)),
    (&["arcosh", "arccosh", "acosh"], Function::Other(libm::acosh)), (&["artanh", "arctanh", "atanh"], Function::Other(libm::atanh)),
    (&["erf"], Function::Other(libm::erf)), (&["erfc"], Function::Other(libm::erfc)),
];

pub(super) const FACTORIAL: Function = Function::Other(|x| libm::tgamma(x + 1.0));

fn named_in(table: &[(&[&str], Function)], name: &str) -> Option<Function> {
    let name = name.trim_start_matches('\\');
    table.iter().find(|(names, _)| names.contains(&name)).map(|&(_, function)| function)
}

pub(super) fn function_named(name: &str) -> Option<Function> {
    named_in(FUNCTIONS, name)
}

pub(super) fn any_function_named(name: &str) -> Option<Function> {
    function_named(name).or_else(|| named_in(RARER, name))
}
