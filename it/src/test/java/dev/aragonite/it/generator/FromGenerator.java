package dev.aragonite.it.generator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes FROM clauses: tables, derived and lateral tables, VALUES, UNNEST and joins of all kinds.
 */
final class FromGenerator {
  private final QueryGenerator queries;

  FromGenerator(QueryGenerator queries) {
    this.queries = queries;
  }

  Source from(Choices choices, Scope scope) {
    choices.kind = "from";
    Source source = table(choices.part(), scope);
    int joins = choices.among(List.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 2));
    for (int i = 0; i < joins; i++) {
      source = join(choices.part(), scope, source, i == joins - 1);
    }
    return source;
  }

  static List<String> columnNames(Choices choices) {
    Set<String> names = new LinkedHashSet<>();
    ValueType.row(choices).forEach(type -> names.add(choices.among(type.columnNames)));
    return List.copyOf(names);
  }

  static List<ValueType> types(List<String> columnNames) {
    return columnNames.stream().map(ValueType::ofColumn).toList();
  }

  private Source table(Choices choices, Scope scope) {
    choices.kind = "table";
    Choices body = choices.part();
    if (choices.percent(60) && !scope.views().isEmpty()) {
      String view = choices.among(List.copyOf(scope.views().keySet()));
      String alias = queries.name("t");
      return Source.table(view + " " + alias, alias, scope.views().get(view));
    }
    if (choices.percent(18) && queries.mayNest()) {
      return derived(body, scope, "");
    }
    if (choices.percent(4)) {
      return values(body, scope);
    }
    Tables.Definition table = Tables.ALL.get(choices.below(4 * Tables.ALL.size() - 3) / 4);
    String alias = queries.name("t");
    List<String> names = table.fields().stream().map(Tables.Field::name).toList();
    return Source.table(table.name() + " " + alias, alias, names);
  }

  private Source derived(Choices choices, Scope scope, String prefix) {
    List<String> names = columnNames(choices.part());
    return aliased(prefix + "(" + queries.query(choices.part(), scope, types(names)) + ")", names);
  }

  private Source values(Choices choices, Scope scope) {
    List<String> names = columnNames(choices.part());
    List<String> rows = new ArrayList<>();
    for (int count = choices.below(3); count >= 0; count--) {
      rows.add("(" + queries.expressions.row(choices.part(), scope, types(names)) + ")");
    }
    return aliased("(VALUES " + String.join(", ", rows) + ")", names);
  }

  private Source unnest(Choices choices, Scope scope) {
    List<ValueType> types = Collections.nCopies(1 + choices.below(3), ValueType.INTEGER);
    String items = queries.expressions.row(choices.part(), scope, types);
    return aliased("UNNEST(ARRAY[" + items + "])", List.of("w"));
  }

  private Source aliased(String sql, List<String> names) {
    String alias = queries.name("t");
    return Source.table(
        "%s AS %s (%s)".formatted(sql, alias, String.join(", ", names)), alias, names);
  }

  private Source join(Choices choices, Scope scope, Source left, boolean last) {
    Choices body = choices.part();
    Choices condition = choices.part();
    String kind =
        choices.among("JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "CROSS JOIN");
    boolean mayBeLateral = !kind.startsWith("RIGHT") && !kind.startsWith("FULL");
    Source right;
    if (choices.percent(30) && mayBeLateral && queries.mayNest()) {
      right = derived(body, scope.over(left).nested(), "LATERAL ");
    } else if (choices.percent(4) && mayBeLateral) {
      right = unnest(body, scope.over(left).nested());
    } else if (choices.percent(6)) {
      Source inner = join(body.part(), scope, table(body.part(), scope), false);
      right = new Source("(" + inner.sql() + ")", inner.columns(), inner.names());
    } else {
      right = table(body, scope);
    }

    String sql = left.sql() + " " + kind + " " + right.sql();
    if (kind.startsWith("CROSS")) {
      return left.joined(last ? left.sql() + ", " + right.sql() : sql, right, List.of());
    }
    List<String> common = left.names().stream().filter(right.names()::contains).toList();
    List<String> usable =
        common.stream().filter(left::isUnambiguous).filter(right::isUnambiguous).toList();
    if (choices.percent(35) && !usable.isEmpty()) {
      if (choices.percent(35) && usable.equals(common)) {
        return left.joined(left.sql() + " NATURAL " + kind + " " + right.sql(), right, common);
      }
      List<String> keys = usable.subList(0, 1 + choices.below(usable.size()));
      return left.joined(sql + " USING (" + String.join(", ", keys) + ")", right, keys);
    }
    Scope both = scope.over(left.joined(sql, right, List.of()));
    return left.joined(sql + " ON " + on(condition, both, left, right, kind), right, List.of());
  }

  /** PostgreSQL runs a full join only if it has an equality of the two sides. */
  private String on(Choices choices, Scope both, Source left, Source right, String kind) {
    Choices rest = choices.part();
    Term key = choices.among(right.columns());
    List<String> partners = Scope.ofType(left.columns(), key.type());
    if (partners.isEmpty() || (choices.percent(35) && !kind.startsWith("FULL"))) {
      return kind.startsWith("FULL") ? "TRUE" : queries.expressions.predicate(rest, both);
    }
    String equality = choices.among(partners) + " = " + key.sql();
    return choices.percent(35)
        ? equality + " AND " + queries.expressions.predicate(rest, both)
        : equality;
  }
}
