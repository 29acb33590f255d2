package dev.aragonite.database.sql;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.database.catalog.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinInfo;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Writes a plan as a SELECT, with a derived table wherever clauses cannot safely be merged. */
public final class QueryWriter {
  /** A shared input is written out for each reader. */
  private static final int MAX_OPERATORS = 20_000;

  /** A query's text, and the digits of each of its columns. */
  public record Written(SqlText text, List<Digits> digits) {}

  private final Writing writing;
  private final Dialect dialect;
  private int operators;

  QueryWriter(Writing writing) {
    this.writing = writing;
    this.dialect = writing.dialect;
  }

  /**
   * Writes a query for the database that has the table.
   *
   * @throws Unsendable if that database cannot run all of it
   */
  public static Written write(RelNode query, SourceTable table) {
    Writing writing = new Writing(table, table.dialect(), query.getCluster().getRexBuilder());
    Select select = new QueryWriter(writing).select(query);
    List<Term> results = new ArrayList<>();
    for (Term column : select.columns) {
      Set<String> kinds = Kinds.of(Plans.column(query, results.size()));
      String sql = writing.dialect.write("RESULT", List.of(kinds), Set.of(), List.of(column.sql()));
      results.add(new Term(sql, column.shape(), column.digits()));
    }
    select.columns = results;
    return new Written(
        writing.finish(select.sql(writing.dialect, true)),
        Lists.transform(select.columns, Term::digits));
  }

  Select select(RelNode node) {
    if (++operators > MAX_OPERATORS) {
      throw new Unsendable("more than " + MAX_OPERATORS + " operators");
    } else if (node instanceof TableScan scan) {
      return scan(scan);
    } else if (node instanceof LogicalFilter filter) {
      return filter(filter);
    } else if (node instanceof LogicalProject project) {
      return project(project);
    } else if (node instanceof LogicalJoin join) {
      return join(join);
    } else if (node instanceof LogicalAggregate aggregate) {
      return aggregate(aggregate);
    } else if (node instanceof LogicalSort sort) {
      return sort(sort);
    } else if (node instanceof SetOp operation) {
      return setOperation(operation);
    } else if (node instanceof LogicalValues values) {
      return values(values);
    } else if (node instanceof LogicalCorrelate correlate) {
      return lateral(correlate);
    }
    throw new Unsendable(node.getRelTypeName().replace("Logical", ""));
  }

  ExpressionWriter over(List<Term> row) {
    return new ExpressionWriter(writing, this, row);
  }

  /** Does the work with these variables standing for the row. */
  <T> T binding(Set<CorrelationId> variables, List<Term> row, Supplier<T> work) {
    if (variables.isEmpty()) {
      return work.get();
    }
    dialect.require("a correlated subquery");
    variables.forEach(variable -> writing.outerRows.put(variable, row));
    T result = work.get();
    variables.forEach(writing.outerRows::remove);
    return result;
  }

  List<Term> columnsOf(SourceTable table, String alias) {
    List<Term> terms = new ArrayList<>();
    for (Column column : table.columns()) {
      terms.add(
          new Term(
              alias + "." + dialect.quoted(column.name()),
              Term.Shape.COLUMN,
              column.isUnconstrained(writing.builder.getTypeFactory())
                  ? Digits.UNCONSTRAINED
                  : Digits.TYPED));
    }
    return terms;
  }

  private Select scan(TableScan scan) {
    SourceTable table = scan.getTable().unwrap(SourceTable.class);
    if (table == null || !table.database().equals(writing.database)) {
      throw new Unsendable("a table of another source");
    }
    String alias = writing.newAlias();
    return new Select(dialect.quoted(table.name()) + " " + alias, columnsOf(table, alias));
  }

  /** A SELECT that has only FROM and WHERE, and whose columns are all names. */
  Select plain(RelNode node) {
    Select select = select(node);
    return select.isOpen() && select.names(ImmutableBitSet.range(select.columns.size()))
        ? select
        : nested(select, node);
  }

  /** A new SELECT over this one, in the same order. */
  Select nested(Select inner, RelNode node) {
    int width = inner.columns.size();
    inner.columns = new ArrayList<>(inner.columns);
    inner.order.forEach(key -> inner.columns.add(key.value()));
    Select outer = derived(inner.sql(dialect, false), inner.columns, node);
    outer.order = new ArrayList<>();
    for (Select.SortKey key : inner.order) {
      Term value = outer.columns.get(width + outer.order.size());
      outer.order.add(new Select.SortKey(value, key.direction(), key.nullable()));
    }
    outer.columns = outer.columns.subList(0, width);
    return outer;
  }

  private Select derived(String sql, List<Term> columns, RelNode node) {
    if (!writing.outerRows.isEmpty() && !RelOptUtil.getVariablesUsed(node).isEmpty()) {
      dialect.require("an outer reference in a derived table");
    }
    String alias = writing.newAlias();
    List<Term> names = new ArrayList<>();
    columns.forEach(column -> names.add(column.named(alias + ".c" + names.size())));
    return new Select("(" + Writing.bounded(sql) + ") " + alias, names);
  }

  private Select filter(LogicalFilter filter) {
    Select input = select(filter.getInput());
    boolean merges =
        input.isOpen()
            && input.names(
                filter.getVariablesSet().isEmpty()
                    ? RelOptUtil.InputFinder.bits(filter.getCondition())
                    : ImmutableBitSet.range(input.columns.size()));
    Select select = merges ? input : nested(input, filter.getInput());
    select.where.addAll(conditions(filter, filter.getCondition(), select.columns));
    return select;
  }

  /** Some databases do not find a join key that each branch of an OR repeats. */
  private List<String> conditions(RelNode owner, RexNode condition, List<Term> row) {
    return binding(
        owner.getVariablesSet(),
        row,
        () ->
            RelOptUtil.conjunctions(RexUtil.pullFactors(writing.builder, condition)).stream()
                .map(over(row)::condition)
                .toList());
  }

  private Select project(LogicalProject project) {
    List<RexNode> items = project.getProjects();
    if (!items.stream().allMatch(RexInputRef.class::isInstance)) {
      dialect.require("a computed column");
    }
    Select input = select(project.getInput());
    Select select = mergesWith(project, input) ? input : nested(input, project.getInput());
    List<Term> row = select.columns;
    select.columns =
        binding(project.getVariablesSet(), row, () -> items.stream().map(over(row)::term).toList());
    select.windowed |= project.containsOver();
    return select;
  }

  private static boolean mergesWith(LogicalProject project, Select input) {
    ImmutableBitSet read = RelOptUtil.InputFinder.bits(project.getProjects(), null);
    if (project.containsOver() || RexUtil.SubQueryFinder.containsSubQuery(project)) {
      return input.isOpen() && input.names(ImmutableBitSet.range(input.columns.size()));
    } else if (input.grouped && input.groupBy.isEmpty()) {
      // Without GROUP BY, only an aggregate in the select list makes the rows one.
      return !read.isEmpty() && input.names(read);
    }
    return input.names(read)
        || (read.cardinality() == project.getProjects().size()
            && project.getProjects().stream().allMatch(RexInputRef.class::isInstance));
  }

  private Select join(LogicalJoin join) {
    JoinRelType type = join.getJoinType();
    Select left = plain(join.getLeft());
    Select right = plain(join.getRight());
    if (type == JoinRelType.FULL) {
      dialect.require(hasEqualKeys(join) ? "FULL JOIN" : "FULL JOIN without equal keys");
      left = left.where.isEmpty() ? left : nested(left, join.getLeft());
      right = right.where.isEmpty() ? right : nested(right, join.getRight());
    }
    if (type.isOuterJoin()) {
      right = isOneTable(join.getRight(), right) ? right : nested(right, join.getRight());
      left =
          type == JoinRelType.LEFT || left.from.size() == 1 ? left : nested(left, join.getLeft());
    }
    List<Term> row = new ArrayList<>(left.columns);
    row.addAll(right.columns);
    List<String> on = new ArrayList<>(conditions(join, join.getCondition(), row));
    left.order = List.of();
    switch (type) {
      case INNER -> {
        // With commas, as PostgreSQL keeps the order of a long chain of JOINs.
        left.from.addAll(right.from);
        left.where.addAll(right.where);
        left.where.addAll(on);
      }
      case SEMI, ANTI -> {
        right.where.addAll(on);
        right.columns = List.of();
        String exists = dialect.write("EXISTS", right.sql(dialect, false));
        left.where.add(type == JoinRelType.SEMI ? exists : "NOT " + exists);
        return left;
      }
      case LEFT, RIGHT, FULL -> {
        on.addAll(type == JoinRelType.RIGHT ? left.where : right.where);
        if (type == JoinRelType.RIGHT) {
          left.where.clear();
          left.where.addAll(right.where);
        }
        append(left, type + " JOIN " + right.from.get(0), on);
      }
      default -> throw new Unsendable(type + " JOIN");
    }
    left.columns = row;
    return left;
  }

  private static boolean hasEqualKeys(LogicalJoin join) {
    return RelOptUtil.conjunctions(join.getCondition()).stream()
        .filter(test -> test.isA(SqlKind.EQUALS))
        .anyMatch(test -> !JoinInfo.of(join.getLeft(), join.getRight(), test).leftKeys.isEmpty());
  }

  private static boolean isOneTable(RelNode node, Select select) {
    return select.from.size() == 1
        && Plans.nodes(node).stream().allMatch(part -> part.getInputs().size() <= 1);
  }

  private static void append(Select left, String join, List<String> on) {
    String tables = String.join(" CROSS JOIN ", left.from);
    left.from.clear();
    left.from.add(
        tables + " " + join + " ON " + (on.isEmpty() ? "1 = 1" : String.join(" AND ", on)));
  }

  private Select lateral(LogicalCorrelate join) {
    dialect.require("LATERAL");
    if (!join.getJoinType().projectsRight()) {
      throw new Unsendable("LATERAL");
    }
    Select left = plain(join.getLeft());
    Select right =
        binding(
            join.getVariablesSet(),
            left.columns,
            () -> nested(select(join.getRight()), join.getRight()));
    append(left, join.getJoinType() + " JOIN LATERAL " + right.from.get(0), List.of());
    left.order = List.of();
    left.columns = new ArrayList<>(left.columns);
    left.columns.addAll(right.columns);
    return left;
  }

  private Select aggregate(LogicalAggregate aggregate) {
    Select input = select(aggregate.getInput());
    Select select = mergesWith(aggregate, input) ? input : nested(input, aggregate.getInput());
    List<Term> row = select.columns;
    List<Term> columns =
        new ArrayList<>(Lists.transform(aggregate.getGroupSet().asList(), row::get));
    for (AggregateCall call : aggregate.getAggCallList()) {
      columns.add(new AggregateWriter(writing, over(row)).grouped(call, aggregate.getInput()));
    }
    List<String> sets =
        aggregate.getGroupSets().stream()
            .map(keys -> String.join(", ", Lists.transform(keys.asList(), i -> row.get(i).sql())))
            .toList();
    if (!Aggregate.isSimple(aggregate)) {
      select.groupBy = " " + dialect.write("GROUPING SETS", "(" + String.join("), (", sets) + ")");
    } else if (aggregate.getGroupCount() > 0) {
      select.groupBy = " GROUP BY " + sets.get(0);
    } else if (columns.isEmpty()) {
      throw new Unsendable("an aggregate without columns");
    }
    select.grouped = true;
    select.order = List.of();
    select.columns = columns;
    return select;
  }

  private boolean mergesWith(Aggregate aggregate, Select input) {
    for (int read : RelOptUtil.getAllFields(aggregate)) {
      Term.Shape shape = input.columns.get(read).shape();
      // An aggregate of outer references alone would belong to the outer query.
      if (shape == Term.Shape.FIXED
          || (shape == Term.Shape.CONSTANT && !writing.outerRows.isEmpty())) {
        return false;
      }
    }
    List<Integer> keys = aggregate.getGroupSet().asList();
    return input.isOpen()
        && input.names(keys)
        && keys.stream().map(input.columns::get).distinct().count() == keys.size();
  }

  private Select sort(LogicalSort sort) {
    Select input = select(sort.getInput());
    boolean merges = input.limit.isEmpty() && input.names(sort.getCollation().getKeys());
    Select select = merges ? input : nested(input, sort.getInput());
    List<Select.SortKey> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      int position = key.getFieldIndex();
      boolean nullable = sort.getRowType().getFieldList().get(position).getType().isNullable();
      keys.add(new Select.SortKey(select.columns.get(position), key, nullable));
    }
    select.order = keys.isEmpty() ? select.order : keys;
    if (sort.offset != null || sort.fetch != null) {
      select.limit =
          " "
              + dialect.write(
                  sort.fetch == null ? "OFFSET" : sort.offset == null ? "LIMIT" : "LIMIT OFFSET",
                  rowCount(sort.fetch),
                  rowCount(sort.offset));
    }
    return select;
  }

  /** The driver has refused a parameter that is negative or NULL, which a database might take. */
  private String rowCount(@Nullable RexNode count) {
    if (count instanceof RexDynamicParam) {
      return writing.parameter(count);
    } else if (count != null && !(count instanceof RexLiteral)) {
      throw new Unsendable("a computed number of rows");
    }
    return count == null ? "" : String.valueOf(((RexLiteral) count).getValueAs(Long.class));
  }

  private Select setOperation(SetOp operation) {
    String name = operation.kind == SqlKind.EXCEPT ? "EXCEPT" : operation.kind.name();
    String word = dialect.write(operation.all ? name + " ALL" : name);
    List<String> parts = new ArrayList<>();
    List<Term> columns = new ArrayList<>();
    for (RelNode input : operation.getInputs()) {
      Select part = select(input);
      part = part.limit.isEmpty() ? part : nested(part, input);
      parts.add(part.sql(dialect, false));
      for (int i = 0; i < part.columns.size(); i++) {
        if (i == columns.size()) {
          columns.add(part.columns.get(i));
        } else if (part.columns.get(i).digits().compareTo(columns.get(i).digits()) > 0) {
          columns.set(i, part.columns.get(i));
        }
      }
    }
    return derived(String.join(" " + word + " ", parts), columns, operation);
  }

  private Select values(LogicalValues values) {
    ExpressionWriter cells = over(List.of());
    List<? extends List<RexLiteral>> tuples =
        values.getTuples().isEmpty()
            ? List.of(
                Lists.transform(
                    values.getRowType().getFieldList(),
                    field -> writing.builder.makeNullLiteral(field.getType())))
            : values.getTuples();
    int width = values.getRowType().getFieldCount();
    List<String> rows = new ArrayList<>();
    for (List<RexLiteral> tuple : tuples) {
      List<String> row = new ArrayList<>();
      for (RexLiteral cell : tuple) {
        row.add(cells.term(cell).sql() + (rows.isEmpty() ? " AS c" + row.size() : ""));
      }
      rows.add(String.join(", ", row));
    }
    // The first row names the columns.
    String rest = "(" + String.join("), (", rows.subList(1, rows.size())) + ")";
    String sql = dialect.write(rows.size() == 1 ? "ROW" : "VALUES", rows.get(0), rest);
    Select select =
        derived(
            sql, Collections.nCopies(width, new Term("", Term.Shape.COLUMN, Digits.TYPED)), values);
    if (values.getTuples().isEmpty()) {
      select.where.add("1 = 0");
    }
    return select;
  }
}
