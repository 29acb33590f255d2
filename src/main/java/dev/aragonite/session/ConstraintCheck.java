package dev.aragonite.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.session.TableShape.Constraint;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Checks a table's constraints once it has been written. */
record ConstraintCheck(Step step) {
  /** Checks that rows which the table now has meet some of its constraints. */
  void check(OwnTable table, List<Constraint> constraints, List<@Nullable Object[]> written) {
    TableShape shape = table.shape();
    for (Constraint constraint : written.isEmpty() ? List.<Constraint>of() : constraints) {
      boolean holds =
          switch (constraint.demand()) {
            case PRIMARY_KEY, UNIQUE -> isUnique(table, constraint, written);
            case REFERENCE, ACTING_REFERENCE -> refers(shape, constraint, written);
            case CHECK ->
                step.compute(
                        shape,
                        written,
                        UnresolvedFunction.of(
                            Origin.NONE,
                            SqlStdOperatorTable.NOT,
                            requireNonNull(constraint.condition())),
                        List.of(Literal.of(true, step.types())))
                    .isEmpty();
            case NONE, UNFOLLOWED -> true;
          };
      if (!holds) {
        throw violated(table, constraint);
      }
    }
  }

  private static AnalysisException violated(OwnTable table, Constraint constraint) {
    return ErrorClass.CONSTRAINT_VIOLATED
        .at(Origin.NONE, table.name(), constraint.name())
        .toException();
  }

  private boolean isUnique(OwnTable table, Constraint key, List<@Nullable Object[]> written) {
    TableShape shape = table.shape();
    List<Integer> positions = shape.positionsOf(key);
    List<@Nullable Object[]> suspects = written;
    Rows all = table.isPartitioned ? Rows.of(table.rowsAs(shape)) : table.rows();
    if (positions == null) {
      suspects = step.compute(shape, all.list(), key.condition(), key.values());
      all = Rows.of(suspects);
      positions = Util.range(key.values().size());
    }
    Multiset<List<?>> counts = all.keys(positions);
    return keys(suspects, positions).allMatch(values -> counts.count(values) == 1);
  }

  /** A key with a NULL in it is equal to no other. */
  private static Stream<List<?>> keys(List<@Nullable Object[]> rows, List<Integer> positions) {
    return rows.stream()
        .<List<?>>map(row -> Rows.key(row, positions))
        .filter(values -> !values.contains(null));
  }

  /** A parent whose rows are not known is taken at its word. */
  private boolean refers(TableShape shape, Constraint key, List<@Nullable Object[]> written) {
    OwnTable parent = requireNonNull(key.parent());
    List<Integer> own = shape.positionsOf(key);
    List<Integer> theirs =
        key.referenced().stream().map(column -> parent.shape().positionOf(column)).toList();
    if (own == null
        || theirs.isEmpty()
        || theirs.contains(-1)
        || !parent.parents.isEmpty()
        || parent.family().stream().anyMatch(member -> member.rows().whyUnknown != null)) {
      return true;
    }
    Rows rows = parent.isPartitioned ? Rows.of(parent.rowsAs(parent.shape())) : parent.rows();
    return keys(written, own).allMatch(rows.keys(theirs)::contains);
  }

  /** Checks that no row refers to one that the table has lost. */
  void referrersOf(OwnTable parent) {
    for (OwnTable table : parent.referrers) {
      for (Constraint key : table.shape().constraints) {
        if (key.parent() == parent && !refers(table.shape(), key, table.rows().list())) {
          if (key.demand() == TableChange.Demand.ACTING_REFERENCE) {
            step.refuse(
                Origin.NONE,
                "The action of foreign key '" + key.name() + "'",
                "Change the rows that refer first");
          }
          throw violated(table, key);
        }
      }
    }
  }

  /**
   * Checks that ON CONFLICT names a key. The parser makes its columns the condition of a DELETE.
   */
  void conflictKeys(LogicalPlan statement) {
    for (With with : statement.collect(With.class)) {
      if (with.ctes().get(0).name().equals("$ON CONFLICT")
          && with.children().get(0) instanceof TableWrite write
          && write.operation() == TableWrite.Operation.DELETE) {
        TableShape shape = write.table().unwrap(TableShape.class);
        for (Filter keys : write.collect(Filter.class)) {
          List<String> named =
              Lists.transform(keys.condition().collect(Attribute.class), Attribute::name);
          if (shape != null && !mayHaveKeyAmong(shape.table, named)) {
            throw ErrorClass.INVALID_DEFINITION
                .at(
                    keys.origin(),
                    "'" + shape.table.name() + "' has no unique key on the columns of ON CONFLICT")
                .toException();
          }
        }
      }
    }
  }

  private boolean mayHaveKeyAmong(OwnTable table, List<String> columns) {
    return table.isHosts
        || step.session().mayHaveBeenCreated(table.name())
        || !table.parents.isEmpty()
        || table.shape().constraints.stream()
            .filter(
                key ->
                    key.parent() == null
                        && key.demand() != TableChange.Demand.CHECK
                        && !key.values().isEmpty())
            .anyMatch(
                key ->
                    key.values().stream()
                        .flatMap(value -> value.collect(UnresolvedAttribute.class).stream())
                        .allMatch(name -> columns.contains(name.name())));
  }
}
