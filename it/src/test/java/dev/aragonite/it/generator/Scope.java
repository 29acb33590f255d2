package dev.aragonite.it.generator;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a place in a query can see.
 *
 * @param local the terms of its own query block
 * @param outer the terms of the blocks around it
 * @param views the common table expressions, with their column names
 */
record Scope(List<Term> local, List<Term> outer, Map<String, List<String>> views) {
  static final Scope EMPTY = new Scope(List.of(), List.of(), Map.of());

  /** The scope in which a subquery starts. */
  Scope nested() {
    List<Term> visible =
        Stream.concat(outer.stream(), local.stream()).filter(Term::portable).toList();
    return new Scope(List.of(), visible, views);
  }

  Scope with(List<Term> terms) {
    return new Scope(terms, outer, views);
  }

  /** The scope over a FROM clause, whose column names hide outer ones. */
  Scope over(Source source) {
    List<Term> visible =
        outer.stream().filter(term -> !source.names().contains(term.sql())).toList();
    return new Scope(source.terms(), visible, views);
  }

  Scope withView(String name, List<String> columns) {
    Map<String, List<String>> all = new LinkedHashMap<>(views);
    all.put(name, columns);
    return new Scope(local, outer, all);
  }

  static List<String> ofType(List<Term> terms, ValueType type) {
    return terms.stream().filter(term -> term.type() == type).map(Term::sql).toList();
  }
}
