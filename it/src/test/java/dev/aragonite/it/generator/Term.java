package dev.aragonite.it.generator;

/**
 * Something that an expression may use: a column, a grouping key or an aggregate call.
 *
 * @param portable whether it means the same inside a subquery
 */
record Term(String sql, ValueType type, boolean portable) {}
