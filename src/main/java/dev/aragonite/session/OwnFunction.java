package dev.aragonite.session;

import static java.util.Objects.requireNonNullElse;

import dev.aragonite.expression.OpaqueType;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A function that a statement has declared. Calls of it are checked, and refused if run.
 *
 * @param signature the parameters' types as they were written, which tell it from its overloads
 * @param types gives the type of a slot; asked only once the function is called
 */
record OwnFunction(
    Action.CreateFunction declaration,
    List<String> signature,
    Function<Action.Slot, RelDataType> types) {
  /**
   * The functions of extensions that the dialect's own table lacks. Of them only names are known.
   */
  private static final Map<String, String> OF_EXTENSIONS =
      Map.of(
          "postgis",
          "st_.*|postgis_.*|geometry.*|geography|box[23]d|addgeometrycolumn",
          "timescaledb",
          "time_bucket.*|locf|interpolate|create_hypertable|add_.*_policy|first|last",
          "vector",
          ".*_distance|inner_product|vector_.*|l2_n.*|<[=#+]>",
          "earthdistance",
          "earth.*|ll_to_earth|latitude|longitude|<@>",
          "cube",
          "cube.*",
          "intarray",
          "icount|sort(_asc|_desc)?|uniq|idx|subarray|intset",
          "dblink",
          "dblink_.*",
          "pg_stat_statements",
          "pg_stat_statements.*",
          "h3",
          "h3_.*");

  private static final Set<String> AGGREGATES =
      Set.of("st_union", "st_collect", "st_extent", "first", "last");

  /** What one of the extensions may have under a name. */
  static List<OwnFunction> ofExtensions(Set<String> extensions, String name) {
    if (extensions.stream()
        .map(OF_EXTENSIONS::get)
        .noneMatch(names -> names != null && name.matches(names))) {
      return List.of();
    }
    Action.CreateFunction anything =
        new Action.CreateFunction(
            new Action.Head(
                ObjectKind.FUNCTION,
                new ObjectName(Origin.NONE, List.of(name)),
                Action.IfExists.FAIL,
                Action.Lifetime.LASTING),
            List.of(),
            true,
            AGGREGATES.contains(name) ? Action.Yield.AGGREGATE : Action.Yield.VALUE,
            List.of(),
            Set.of());
    return List.of(new OwnFunction(anything, List.of(), slot -> OpaqueType.of(name)));
  }

  boolean takes(int count) {
    List<Action.Slot> parameters = declaration.parameters();
    return (count <= parameters.size() || declaration.variadic())
        && count >= parameters.stream().filter(slot -> !slot.optional()).count();
  }

  /** The columns of the result; a lone one that has no name has the function's. */
  RelDataType row(String name, RelDataTypeFactory factory) {
    RelDataTypeFactory.Builder row = factory.builder();
    for (Action.Slot slot : declaration.results()) {
      RelDataType type = types.apply(slot);
      if (type.isStruct() && declaration.results().size() == 1) {
        return factory.createStructType(type.getFieldList());
      }
      row.add(requireNonNullElse(slot.name(), name), type).nullable(true);
    }
    return row.getFieldCount() > 0
        ? row.build()
        : row.add(name, SqlTypeName.ANY).nullable(true).build();
  }

  RelDataType value(String name, RelDataTypeFactory factory) {
    List<Action.Slot> results = declaration.results();
    return factory.createTypeWithNullability(
        results.size() == 1
            ? types.apply(results.get(0))
            : results.isEmpty() ? factory.createSqlType(SqlTypeName.ANY) : row(name, factory),
        true);
  }
}
