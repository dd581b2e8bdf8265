//! A semester's totals, as a table and as a summary.

use crate::course::Semester;
use crate::messages::listed;
use crate::model::Points;
use crate::report::terminal::Style;
use crate::table::Cell;
use crate::text::{count, safe_line};

/// The header comes first.
pub fn total_rows(semester: &Semester) -> impl Iterator<Item = Vec<Cell>> {
    let header = (["id", "name", "total", "max_total"].map(String::from).into_iter())
        .chain(semester.assignments.iter().map(|column| column.name.clone()))
        .chain(semester.categories.iter().map(|category| format!("category:{}", category.name)))
        .chain(["dropped", "attention"].map(String::from));
    let rows = semester.students.iter().map(|student| {
        let scores = (0..semester.assignments.len()).map(|index| student.scores.get(&index).copied().flatten());
        let numbers =
            [student.total, Some(semester.max_total)].into_iter().chain(scores).chain(student.categories.clone());
        let dropped: Vec<_> = student.dropped.iter().map(|&index| semester.assignments[index].name.as_str()).collect();
        let who = [student.id.as_str(), student.name.as_deref().unwrap_or_default()].map(Cell::text);
        let remarks = [dropped.join(", "), student.attention.join(" ")].map(Cell::text);
        who.into_iter().chain(numbers.map(Cell::Number)).chain(remarks).collect()
    });
    [header.map(Cell::text).collect()].into_iter().chain(rows)
}

pub fn summary_of_totals(semester: &Semester, style: Style) -> String {
    let (students, assignments) =
        (count(semester.students.len(), "student"), count(semester.assignments.len(), "assignment"));
    let mut text = style.bold(&format!("{students} over {assignments}, out of {}", semester.max_total)) + "\n";
    for category in &semester.categories {
        let names: Vec<_> = category.members.iter().map(|&member| &semester.assignments[member].name).collect();
        let dropping = if category.drop_lowest > 0 {
            format!(", without the lowest {}", category.drop_lowest)
        } else {
            String::new()
        };
        let sentence =
            format!("{} ({}): the mean share of {}{dropping}", category.name, category.weight, listed(&names));
        text += &style.paragraph("  ", &safe_line(sentence));
    }
    if semester.categories.is_empty() {
        text += &style
            .paragraph("  ", "Each total is the sum of the scores. For weights, add [[category]] to course.toml.");
    }
    let totals: Vec<_> = semester.students.iter().filter_map(|student| student.total).collect();
    if !totals.is_empty() {
        text += &format!(
            "  mean {}\n",
            Points::round(totals.iter().map(|it| it.value()).sum::<f64>() / totals.len() as f64)
        );
    }
    let open: Vec<_> = semester.students.iter().filter(|student| student.total.is_none()).collect();
    if !open.is_empty() {
        text += &format!("\n{}\n", style.bold(&format!("No total yet: {}", open.len())));
        text.extend(
            open.iter().map(|it| style.paragraph("  ", &safe_line(format!("{}: {}", it.id, it.attention.join(" "))))),
        );
        text += &style.paragraph("  ", "No score is not 0. Settle each in its results folder; with a roster, a student who handed in nothing gets 0.");
    }
    text
}
