//! The names that people give to dimensions.

use super::{Dimension, Power};

pub(super) struct NamedKind {
    pub name: &'static str,
    pub dimension: Dimension,
    pub si_unit: &'static str,
}

const fn kind(name: &'static str, powers: &[i32], si_unit: &'static str) -> NamedKind {
    NamedKind { name, dimension: Dimension::new(powers), si_unit }
}

/// Powers are of length, mass, time, current, temperature, amount, luminosity and information.
pub(super) static KINDS: &[NamedKind] = &[
    kind("a pure number", &[], ""),
    kind("a length", &[1], "m"),
    kind("an area", &[2], "m^2"),
    kind("a volume", &[3], "m^3"),
    kind("a second moment of area", &[4], "m^4"),
    kind("a wavenumber", &[-1], "m^-1"),
    kind("a number per area", &[-2], "m^-2"),
    kind("a number density", &[-3], "m^-3"),
    kind("a mass", &[0, 1], "kg"),
    kind("a linear density", &[-1, 1], "kg/m"),
    kind("a mass per area", &[-2, 1], "kg/m^2"),
    kind("a density", &[-3, 1], "kg/m^3"),
    kind("a specific volume", &[3, -1], "m^3/kg"),
    kind("a specific area", &[2, -1], "m^2/kg"),
    kind("a moment of inertia", &[2, 1], "kg·m^2"),
    kind("a time", &[0, 0, 1], "s"),
    kind("a frequency", &[0, 0, -1], "s^-1"),
    kind("an angular acceleration", &[0, 0, -2], "s^-2"),
    kind("a speed", &[1, 0, -1], "m/s"),
    kind("a pace", &[-1, 0, 1], "s/m"),
    kind("an acceleration", &[1, 0, -2], "m/s^2"),
    kind("a jerk", &[1, 0, -3], "m/s^3"),
    kind("a diffusivity", &[2, 0, -1], "m^2/s"),
    kind("a volume flow rate", &[3, 0, -1], "m^3/s"),
    kind("a particle flux", &[-2, 0, -1], "m^-2·s^-1"),
    kind("a mass flow rate", &[0, 1, -1], "kg/s"),
    kind("a mass flux", &[-2, 1, -1], "kg/(m^2·s)"),
    kind("a momentum", &[1, 1, -1], "kg·m/s"),
    kind("an angular momentum", &[2, 1, -1], "J·s"),
    kind("a dynamic viscosity", &[-1, 1, -1], "Pa·s"),
    kind("a force", &[1, 1, -2], "N"),
    kind("a force per length", &[0, 1, -2], "N/m"),
    kind("a pressure", &[-1, 1, -2], "Pa"),
    kind("a pressure gradient", &[-2, 1, -2], "Pa/m"),
    kind("a compressibility", &[1, -1, 2], "Pa^-1"),
    kind("an energy", &[2, 1, -2], "J"),
    kind("a specific energy", &[2, 0, -2], "J/kg"),
    kind("a power", &[2, 1, -3], "W"),
    kind("a power per length", &[1, 1, -3], "W/m"),
    kind("a power per area", &[0, 1, -3], "W/m^2"),
    kind("a power density", &[-1, 1, -3], "W/m^3"),
    kind("a specific power", &[2, 0, -3], "W/kg"),
    kind("a current", &[0, 0, 0, 1], "A"),
    kind("a current density", &[-2, 0, 0, 1], "A/m^2"),
    kind("a magnetic field strength", &[-1, 0, 0, 1], "A/m"),
    kind("a magnetic moment", &[2, 0, 0, 1], "J/T"),
    kind("a charge", &[0, 0, 1, 1], "coulomb"),
    kind("a linear charge density", &[-1, 0, 1, 1], "C/m"),
    kind("a surface charge density", &[-2, 0, 1, 1], "C/m^2"),
    kind("a charge density", &[-3, 0, 1, 1], "C/m^3"),
    kind("a charge per mass", &[0, -1, 1, 1], "C/kg"),
    kind("an electric dipole moment", &[1, 0, 1, 1], "C·m"),
    kind("a voltage", &[2, 1, -3, -1], "V"),
    kind("an electric field", &[1, 1, -3, -1], "V/m"),
    kind("an electric flux", &[3, 1, -3, -1], "V·m"),
    kind("a resistance", &[2, 1, -3, -2], "Ω"),
    kind("a resistivity", &[3, 1, -3, -2], "Ω·m"),
    kind("a conductance", &[-2, -1, 3, 2], "S"),
    kind("an electrical conductivity", &[-3, -1, 3, 2], "S/m"),
    kind("a capacitance", &[-2, -1, 4, 2], "farad"),
    kind("a permittivity", &[-3, -1, 4, 2], "F/m"),
    kind("an inductance", &[2, 1, -2, -2], "H"),
    kind("a permeability", &[1, 1, -2, -2], "H/m"),
    kind("a magnetic flux", &[2, 1, -2, -1], "Wb"),
    kind("a magnetic flux density", &[0, 1, -2, -1], "T"),
    kind("a mobility", &[0, -1, 2, 1], "m^2/(V·s)"),
    kind("a temperature", &[0, 0, 0, 0, 1], "K"),
    kind("a temperature coefficient", &[0, 0, 0, 0, -1], "K^-1"),
    kind("a temperature gradient", &[-1, 0, 0, 0, 1], "K/m"),
    kind("an entropy or heat capacity", &[2, 1, -2, 0, -1], "J/K"),
    kind("a specific heat capacity", &[2, 0, -2, 0, -1], "J/(kg·K)"),
    kind("a thermal conductivity", &[1, 1, -3, 0, -1], "W/(m·K)"),
    kind("a thermal conductance", &[2, 1, -3, 0, -1], "W/K"),
    kind("a thermal resistance", &[-2, -1, 3, 0, 1], "K/W"),
    kind("a heat transfer coefficient", &[0, 1, -3, 0, -1], "W/(m^2·K)"),
    kind("a thermal insulance", &[0, -1, 3, 0, 1], "m^2·K/W"),
    kind("an amount of substance", &[0, 0, 0, 0, 0, 1], "mol"),
    kind("a number per mole", &[0, 0, 0, 0, 0, -1], "mol^-1"),
    kind("a concentration", &[-3, 0, 0, 0, 0, 1], "mol/m^3"),
    kind("a molality", &[0, -1, 0, 0, 0, 1], "mol/kg"),
    kind("a molar mass", &[0, 1, 0, 0, 0, -1], "kg/mol"),
    kind("a molar volume", &[3, 0, 0, 0, 0, -1], "m^3/mol"),
    kind("a molar absorptivity", &[2, 0, 0, 0, 0, -1], "m^2/mol"),
    kind("a molar energy", &[2, 1, -2, 0, 0, -1], "J/mol"),
    kind("a molar entropy or heat capacity", &[2, 1, -2, 0, -1, -1], "J/(mol·K)"),
    kind("a molar charge", &[0, 0, 1, 1, 0, -1], "C/mol"),
    kind("a molar flow rate", &[0, 0, -1, 0, 0, 1], "mol/s"),
    kind("a reaction rate", &[-3, 0, -1, 0, 0, 1], "mol/(m^3·s)"),
    kind("a second-order rate constant", &[3, 0, -1, 0, 0, -1], "m^3/(mol·s)"),
    kind("a luminous intensity or flux", &[0, 0, 0, 0, 0, 0, 1], "cd"),
    kind("an illuminance or luminance", &[-2, 0, 0, 0, 0, 0, 1], "lx"),
    kind("a luminous efficacy", &[-2, -1, 3, 0, 0, 0, 1], "lm/W"),
    kind("an amount of data", &[0, 0, 0, 0, 0, 0, 0, 1], "bit"),
    kind("a data rate", &[0, 0, -1, 0, 0, 0, 0, 1], "bit/s"),
    kind("a data density", &[-2, 0, 0, 0, 0, 0, 0, 1], "bit/m^2"),
];

fn base_unit(base: &str) -> &str {
    match base {
        "length" => "m",
        "mass" => "kg",
        "time" => "s",
        "current" => "A",
        "temperature" => "K",
        "amount" => "mol",
        "luminosity" => "cd",
        "information" => "bit",
        standalone => standalone,
    }
}

impl Dimension {
    fn named(&self) -> Option<&'static NamedKind> {
        KINDS.iter().find(|kind| kind.dimension == *self)
    }

    pub(crate) fn is_named(&self) -> bool {
        self.named().is_some()
    }

    /// Its place in the table, where the more familiar of two reciprocals comes first.
    pub(crate) fn rank(&self) -> Option<usize> {
        KINDS.iter().position(|kind| kind.dimension == *self)
    }

    /// The kind of quantity, with its article: "an energy". One with no common name is described.
    pub fn kind(&self) -> String {
        self.named().map_or_else(|| format!("a value in {}", self.si_unit()), |kind| kind.name.to_owned())
    }

    pub(crate) fn over(&self, other: &Self) -> Option<Self> {
        self.times(other, -Power::ONE)
    }

    pub(crate) fn is_square_of(&self, other: &Self) -> bool {
        !other.is_dimensionless() && self.over(other) == Some(*other)
    }

    /// Its kind as one would name it beside `other`: "a speed squared" beside a speed, where alone it is a specific energy.
    pub(crate) fn kind_beside(&self, other: &Self) -> String {
        let is_reciprocal = self.times(other, Power::ONE).is_some_and(|product| product.is_dimensionless());
        let Some(name) = other.named().map(|kind| kind.name).filter(|name| !name.contains(" or ")) else {
            return self.kind();
        };
        // "Over a speed" says more than "times a pace".
        let factors = [("times", self.over(other)), ("over", other.over(self))].into_iter();
        let named = factors
            .filter_map(|(word, rest)| Some((rest?.rank()?, word, rest?)))
            .min_by_key(|(rank, ..)| *rank);
        match named.filter(|_| !other.is_dimensionless()) {
            _ if self.is_square_of(other) && !self.has_only("length") => format!("{name} squared"),
            _ if self.is_named() => self.kind(),
            _ if is_reciprocal => format!("one over {name}"),
            _ if other.is_square_of(self) => format!("the square root of {name}"),
            Some((_, word, rest)) => format!("{name} {word} {}", rest.kind()),
            None => self.kind(),
        }
    }

    fn has_only(&self, base: &str) -> bool {
        self.powers().all(|(own, _)| own == base)
    }

    /// The coherent SI unit: `J` for an energy, and nothing for a pure number.
    pub fn si_unit(&self) -> String {
        match self.named() {
            Some(kind) => kind.si_unit.to_owned(),
            None => {
                let parts: Vec<_> =
                    self.powers().map(|(base, power)| base_unit(base).to_owned() + &power.suffix()).collect();
                parts.join("·")
            }
        }
    }
}
