package dev.aragonite.database.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.aragonite.calcite.map.ImplicitCasts;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Writes an INSERT, UPDATE, DELETE or MERGE, from its plan as it was converted. */
public final class ChangeWriter {
  private final TableModify change;
  private final SourceTable table;
  private final Writing writing;
  private final Dialect dialect;
  private final QueryWriter queries;

  public ChangeWriter(TableModify change, SourceTable table) {
    this.change = change;
    this.table = table;
    this.dialect = table.dialect().forWrites();
    this.writing = new Writing(table, dialect, change.getCluster().getRexBuilder());
    this.queries = new QueryWriter(writing);
  }

  /**
   * The whole change as one statement.
   *
   * @throws Unsendable if the database cannot run all of it
   */
  public SqlText write() {
    return writing.finish(change.isInsert() ? insert() : changeRows());
  }

  /** The rows of an INSERT, in just the columns that do not take their defaults. */
  public RelNode givenValues() {
    List<RexNode> row = topRow();
    List<RexNode> given = Lists.transform(given(List.of(row)), row::get);
    return change.getInput() instanceof Project top
        ? top.copy(
            top.getTraitSet(),
            top.getInput(),
            given,
            RexUtil.createStructType(top.getCluster().getTypeFactory(), given))
        : change.getInput();
  }

  /** An INSERT with a parameter for each column of {@link #givenValues}. */
  public String insertOfOneRow() {
    List<Integer> given = given(List.of(topRow()));
    String values = String.join(", ", Collections.nCopies(given.size(), "?"));
    return "INSERT INTO " + target() + " " + names(given) + " VALUES (" + values + ")";
  }

  /** The database rounds a number for its column, or refuses it, by its own rules. */
  private List<RexNode> topRow() {
    return change.getInput() instanceof Project top
        ? top.getProjects().stream().map(ChangeWriter::unconverted).toList()
        : Plans.columns(change.getInput());
  }

  private static RexNode unconverted(RexNode value) {
    RexNode given = ImplicitCasts.strip(value);
    return (SqlTypeUtil.isNumeric(value.getType()) && SqlTypeUtil.isNumeric(given.getType()))
            || given.getType().getSqlTypeName() == value.getType().getSqlTypeName()
            || (SqlTypeUtil.isCharacter(value.getType())
                && SqlTypeUtil.isCharacter(given.getType()))
            || given.isA(SqlKind.DEFAULT)
        ? given
        : value;
  }

  private String insert() {
    String start = "INSERT INTO " + target() + " ";
    List<List<RexNode>> rows = listedRows(change.getInput());
    if (rows != null && !rows.isEmpty()) {
      return start + values(rows, queries.over(List.of()));
    }
    RelNode query = givenValues();
    if (query.getRowType().getFieldCount() == 0) {
      throw new Unsendable("rows that have only defaults");
    }
    return start + names(given(List.of(topRow()))) + " " + queries.select(query).sql(dialect, true);
  }

  /** The rows of VALUES, each cell on its own; null for a query. */
  private static @Nullable List<List<RexNode>> listedRows(RelNode node) {
    List<List<RexNode>> rows = new ArrayList<>();
    if (node instanceof Values values) {
      values.getTuples().forEach(tuple -> rows.add(List.copyOf(tuple)));
      return rows;
    } else if (!(node instanceof Union union && union.all)
        && !(node instanceof Project project
            && !project.containsOver()
            && project.getVariablesSet().isEmpty())) {
      return null;
    }
    for (RelNode input : node.getInputs()) {
      List<List<RexNode>> below = listedRows(input);
      if (below == null) {
        return null;
      }
      for (List<RexNode> row : below) {
        rows.add(node instanceof Project project ? projected(project, row) : row);
      }
    }
    return rows;
  }

  private static List<RexNode> projected(Project project, List<RexNode> row) {
    return project.getProjects().stream()
        .map(item -> Expressions.substitute(item, column -> row.get(column.getIndex())))
        .toList();
  }

  /** A list of columns and VALUES. SQL needs one column, even if all have their defaults. */
  private String values(List<List<RexNode>> rows, ExpressionWriter cells) {
    List<Integer> listed = given(rows);
    List<Integer> given = listed.isEmpty() ? List.of(0) : listed;
    List<String> tuples = new ArrayList<>();
    for (List<RexNode> row : rows) {
      tuples.add(String.join(", ", Lists.transform(given, i -> assigned(row.get(i), cells))));
    }
    return names(given) + " VALUES (" + String.join("), (", tuples) + ")";
  }

  private static List<Integer> given(List<List<RexNode>> rows) {
    return IntStream.range(0, rows.get(0).size())
        .filter(i -> !rows.stream().allMatch(row -> isDefault(row.get(i))))
        .boxed()
        .toList();
  }

  private static boolean isDefault(RexNode value) {
    return RexUtil.removeCast(value).isA(SqlKind.DEFAULT);
  }

  private String assigned(RexNode value, ExpressionWriter cells) {
    if (isDefault(value)) {
      return "DEFAULT";
    }
    RexNode given = unconverted(value);
    RexNode bare = ImplicitCasts.strip(value);
    // Some conversions are the database's to make, such as of a string to its column's type.
    if (dialect.has("ASSIGNED", List.of(Kinds.of(bare), Kinds.of(value.getType())))) {
      given = bare;
    }
    return RexLiteral.isNullLiteral(RexUtil.removeCast(given))
        ? "NULL"
        : cells.besideOpaque(given).sql();
  }

  private String changeRows() {
    if (!(change.getInput() instanceof Project values)) {
      throw new Unsendable("this plan");
    }
    RelNode rows = values.getInput();
    Set<CorrelationId> variables = Sets.union(values.getVariablesSet(), rows.getVariablesSet());
    if (rows instanceof Join join && join.getRight() instanceof TableScan) {
      return merge(values, join, variables);
    } else if (!((rows instanceof Filter filter ? filter.getInput() : rows) instanceof TableScan)) {
      throw new Unsendable("this plan");
    }
    // Some databases take no alias here.
    List<Term> row = queries.columnsOf(table, dialect.quoted(table.name().name()));
    ExpressionWriter cells = queries.over(row);
    return queries.binding(
        variables,
        row,
        () -> {
          String where =
              rows instanceof Filter filter
                  ? " WHERE " + cells.condition(filter.getCondition())
                  : "";
          return change.isDelete()
              ? "DELETE FROM " + target() + where
              : dialect.write("UPDATE", target() + " SET " + assignments(values, cells) + where);
        });
  }

  private String assignments(Project values, ExpressionWriter cells) {
    List<String> columns = requireNonNull(change.getUpdateColumnList());
    List<String> assignments = new ArrayList<>();
    for (RexNode value : Util.last(values.getProjects(), columns.size())) {
      assignments.add(
          dialect.quoted(columns.get(assignments.size())) + " = " + assigned(value, cells));
    }
    return String.join(", ", assignments);
  }

  private String merge(Project values, Join join, Set<CorrelationId> variables) {
    dialect.require("MERGE");
    Select source = queries.nested(queries.select(join.getLeft()), join.getLeft());
    String alias = writing.newAlias();
    List<Term> row = new ArrayList<>(source.columns);
    row.addAll(queries.columnsOf(table, alias));
    ExpressionWriter cells = queries.over(row);
    return queries.binding(
        variables,
        row,
        () -> {
          String sql =
              "MERGE INTO %s %s USING %s ON (%s)"
                  .formatted(
                      target(), alias, source.from.get(0), cells.condition(join.getCondition()));
          if (!requireNonNull(change.getUpdateColumnList()).isEmpty()) {
            sql += " WHEN MATCHED THEN UPDATE SET " + assignments(values, cells);
          }
          if (join.getJoinType() != JoinRelType.INNER) {
            List<RexNode> inserted = values.getProjects().subList(0, table.columns().size());
            sql += " WHEN NOT MATCHED THEN INSERT " + values(List.of(inserted), cells);
          }
          return sql;
        });
  }

  private String target() {
    return dialect.quoted(table.name());
  }

  private String names(List<Integer> columns) {
    List<String> names =
        Lists.transform(columns, i -> dialect.quoted(table.columns().get(i).name()));
    return "(" + String.join(", ", names) + ")";
  }
}
