//! The flags of the default output validator.

use crate::compare::{Policy, Tolerance};
use crate::model::Leniency;

/// The comparison that the flags ask for. `strict` refuses a tolerance that is set twice.
pub fn policy(flags: &[String], strict: bool) -> Result<Policy, String> {
    let mut policy = Policy { leniency: Leniency::Tokens, ignore_case: true, ..Policy::default() };
    let (mut absolute, mut relative) = (None, None);
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let bounds = match flag.as_str() {
            "case_sensitive" => {
                policy.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                policy.exact_spacing = true;
                continue;
            }
            "float_absolute_tolerance" => vec![&mut absolute],
            "float_relative_tolerance" => vec![&mut relative],
            "float_tolerance" => vec![&mut absolute, &mut relative],
            _ => return Err(format!("the default output validator has no flag `{flag}`; correct it or remove it")),
        };
        let value = words.next().and_then(|word| word.parse::<f64>().ok()).filter(|value| *value >= 0.0);
        let value = value.ok_or_else(|| format!("`{flag}` must be followed by a number, such as 1e-6"))?;
        for bound in bounds {
            if bound.replace(value).is_some() && strict {
                return Err(format!("`{flag}` sets a tolerance that is already set; keep one"));
            }
        }
    }
    if absolute.or(relative).is_some() {
        policy.tolerance = Some(Tolerance { absolute: absolute.unwrap_or(0.0), relative: relative.unwrap_or(0.0) });
    }
    Ok(policy)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(flags: &str) -> Result<Policy, String> {
        policy(&flags.split_whitespace().map(str::to_owned).collect::<Vec<_>>(), true)
    }

    #[test]
    fn flags_decide_as_the_format_says() {
        for (answer, output, flags, accepted) in [
            ("Yes\n", "YES", "", true),
            ("Yes\n", "YES\n", "case_sensitive", false),
            ("É", "é", "", false),
            ("1 2\n", "1\r\n2\r\n", "", true),
            ("1\n", "1", "space_change_sensitive", false),
            ("1\n", "1\r\n", "space_change_sensitive", false),
            ("1", "1.0", "", false),
            ("1", "1.0", "float_tolerance 0", true),
            ("1000000", "1000001", "float_tolerance 1e-5", true),
            ("1000000", "1000001", "float_absolute_tolerance 1e-5", false),
            ("0", "1e-12", "float_relative_tolerance 0.1", false),
            ("1.5", "nan", "float_tolerance 0.1", false),
            ("inf", "INF", "float_tolerance 0.1", true),
            ("1", "\u{FEFF}1", "", false),
            ("", " \n", "", true),
        ] {
            let comparison = parse(flags).unwrap().compare(answer.as_bytes(), output.as_bytes());
            assert_eq!(comparison.mismatch().is_none(), accepted, "{answer:?} {output:?} {flags}");
        }
    }

    #[test]
    fn odd_flags_are_refused() {
        for flags in ["ignore_case", "float_tolerance", "float_tolerance nan", "float_tolerance 1 float_tolerance 2"] {
            assert!(parse(flags).is_err(), "{flags}");
        }
    }
}
