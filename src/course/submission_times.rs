//! When each student handed in, from the teacher's list or from a course site's table.

use std::collections::HashSet;

use super::roster::Roster;
use super::student::Student;
use crate::error::Result;
use crate::table::Timing;
use crate::text::date::Order;

pub struct Times {
    pub roster: Roster,
    /// One for each person.
    pub timings: Vec<Timing>,
}

impl Times {
    pub fn read(roster: Roster, order: Option<Order>) -> Result<Self> {
        let from_site = roster.lms.map(|lms| lms.read_times(&roster.people, order)).transpose()?.flatten();
        let timings = from_site.map_or_else(|| Timing::of_plain_list(&roster.people, order), Ok)?;
        Ok(Self { roster, timings })
    }

    /// One for a student, or one for each member of a team.
    pub fn of(&self, student: &Student) -> Vec<&Timing> {
        self.roster.find(&student.found_id, student.owner()).into_iter().map(|person| &self.timings[person]).collect()
    }

    /// The IDs that have a time, but are none of these students'.
    pub fn unclaimed(&self, students: &[Student]) -> Vec<&str> {
        let claimed: HashSet<usize> =
            students.iter().flat_map(|student| self.roster.find(&student.found_id, student.owner())).collect();
        let people = self.roster.people.all.iter().zip(&self.timings).enumerate();
        people
            .filter(|(index, (_, timing))| timing.submitted.is_some() && !claimed.contains(index))
            .map(|(_, (person, _))| person.id.as_str())
            .collect()
    }
}
