package dev.aragonite.it.generator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A FROM clause or a part of one.
 *
 * @param columns the qualified columns of each table
 * @param names the columns that {@code *} gives, where USING has merged some
 */
record Source(String sql, List<Term> columns, List<String> names) {
  static Source table(String sql, String alias, List<String> names) {
    List<Term> columns =
        names.stream()
            .map(name -> new Term(alias + "." + name, ValueType.ofColumn(name), true))
            .toList();
    return new Source(sql, columns, names);
  }

  boolean isUnambiguous(String name) {
    return Collections.frequency(names, name) == 1;
  }

  /** The qualified columns, and the keys that USING has merged. */
  List<Term> terms() {
    List<Term> terms = new ArrayList<>(columns);
    for (String name : names) {
      long origins = columns.stream().filter(term -> term.sql().endsWith("." + name)).count();
      if (origins > 1 && isUnambiguous(name)) {
        terms.addAll(Collections.nCopies(2, new Term(name, ValueType.ofColumn(name), true)));
      }
    }
    return terms;
  }

  Source joined(String joinedSql, Source right, List<String> merged) {
    List<String> allNames = new ArrayList<>(names);
    right.names.stream().filter(name -> !merged.contains(name)).forEach(allNames::add);
    return new Source(
        joinedSql, Stream.concat(columns.stream(), right.columns.stream()).toList(), allNames);
  }
}
