//! Pages, CI formats and exports.
