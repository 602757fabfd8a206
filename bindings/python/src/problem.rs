//! Problems, and the preset that they may be read under.

use dimgrade_core as core;
use pyo3::prelude::*;

use crate::json::{self, value_error};

pyo3::create_exception!(
    dimgrade,
    NotNumericKeyError,
    pyo3::exceptions::PyValueError,
    "The key is neither a quantity nor a scalar formula, and needs another grader."
);

fn refusal(fault: core::Diagnostic) -> PyErr {
    match fault.code {
        core::Code::KeyNotNumeric => NotNumericKeyError::new_err(fault.message),
        _ => value_error(fault),
    }
}

/// The options of the chem-qa preset. One that exists is valid.
#[pyclass(frozen, module = "dimgrade._native")]
pub(crate) struct ChemQa {
    options: core::ChemQa,
    pub settings: core::Settings,
}

#[pymethods]
impl ChemQa {
    #[new]
    fn new(tolerance: f64, absolute_tol: f64, unit_bonus: f64, require_units: bool) -> PyResult<Self> {
        let mut options = core::ChemQa::default();
        options.tolerance = tolerance;
        options.absolute_tol = absolute_tol;
        options.unit_bonus = unit_bonus;
        options.require_units = require_units;
        Ok(Self { settings: options.settings().map_err(value_error)?, options })
    }
}

#[pyclass(frozen, module = "dimgrade._native")]
pub(crate) struct Problem {
    pub id: Option<String>,
    pub problem: core::Problem,
    pub preset: Option<core::ChemQa>,
}

#[pymethods]
impl Problem {
    #[new]
    #[pyo3(signature = (fields, preset=None))]
    fn new(fields: &str, preset: Option<&ChemQa>) -> PyResult<Self> {
        let record = json::record(fields)?;
        let settings = preset.map(|preset| preset.settings.clone()).unwrap_or_default();
        Ok(Self {
            id: record.text("id").map(|id| id.as_str().trim().to_owned()).filter(|id| !id.is_empty()),
            problem: core::Problem::from_record(&record, &settings).map_err(refusal)?,
            preset: preset.map(|preset| preset.options.clone()),
        })
    }

    #[getter]
    fn question(&self) -> Option<&str> {
        self.problem.question()
    }

    #[getter]
    fn family(&self) -> Option<&str> {
        self.problem.family()
    }

    #[getter]
    fn restates(&self) -> bool {
        self.problem.restates()
    }

    /// The unit of each right answer, in its standard spelling.
    #[getter]
    fn units(&self) -> Vec<String> {
        self.problem.answers().iter().map(|answer| answer.unit().to_string()).collect()
    }
}
