
## Lateness and adjustments

days-late = { $days ->
    [one] { $days } day late
   *[other] { $days } days late
}
late-without-penalty = { days-late }.
late-with-penalty = { days-late }: { $percent }% off { $before } leaves { $after }.
late-refused = { days-late }: work is not accepted from day { $first }.
due-moved = Due at { $time }: { $reason }
due-moved-on-site = Due at { $time }: granted in { $site }.
score-set = The score was set to { $score }: { $reason }
points-added = { $size ->
    [one] { $points } point: { $reason }
   *[other] { $points } points: { $reason }
}
files-replaced = Graded from files that the teacher supplied: { $reason }
replacement-unreadable = The replacement cannot be read: { $error }.
id-from-site = The file's name holds no student ID, so the one from the course site was taken.

## The comment in Moodle
## These two lines mark our part when a comment comes back. Never reword them.

moodle-comment-start = Automatic grading: { $score } of { $maximum }, { $verdict }.
moodle-comment-end = (End of automatic grading.)
