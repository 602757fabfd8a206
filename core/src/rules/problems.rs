//! The pages of the codes that only problems get. Their checks are in [`crate::problem`].

pub(super) mod problem_invalid {
    page! {
        /// Finds a problem, a row or a file of settings that cannot be used: a syntax error, an invalid tolerance or a repeated id.
        /// As a warning, it finds a misspelt field, a key that may be a vector, LaTeX that has lost its backslash, and a part of a
        /// document that could not be read.
        ///
        /// ```toml
        /// answer = "3.96 kW"
        /// rel_tol = -0.01
        /// ```
        ///
        /// The message names the cause. Here, write `0.01`.
    }
}

pub(super) mod key_mismatch {
    page! {
        /// Finds a key of another kind than its question asks for, or one that its `working` does not give. In a formula, it also
        /// finds dimensions that do not balance, and symbols that the question does not name.
        ///
        /// With such a key, right replies are marked wrong.
        ///
        /// ```toml
        /// answer = "3.69 kW"
        /// working = "22 m^2 * 18 % * 1000 W/m^2"
        /// ```
        ///
        /// Write `3.96 kW`.
    }
}

pub(super) mod key_not_numeric {
    page! {
        /// Finds a key that is neither a quantity nor a scalar formula. It may be a text, a vector, a matrix, a ket or an integral,
        /// or its letters may be either symbols or a unit. The replies to such a key get no verdict.
        ///
        /// ```toml
        /// answer = "the second one"
        /// ```
        ///
        /// Give a quantity or a formula as the key, or send the problem to another grader.
    }
}
