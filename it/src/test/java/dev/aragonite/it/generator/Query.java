package dev.aragonite.it.generator;

/**
 * A generated statement, which has one right answer.
 *
 * @param ordered whether the order of the rows is part of that answer
 */
record Query(String sql, boolean ordered) {}
