# Everything that a student reads, in English. The syntax is Fluent: https://projectfluent.org

and-more = { $first } and { $more } more
