package dev.aragonite.engine.assembly;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.Cancellation;
import dev.aragonite.engine.codegen.PlanCompiler;
import dev.aragonite.engine.codegen.RowOrder;
import dev.aragonite.engine.codegen.RowSource;
import dev.aragonite.engine.codegen.RunContext;
import dev.aragonite.engine.formula.Formula;
import dev.aragonite.engine.formula.FormulaMaker;
import dev.aragonite.engine.formula.Frame;
import dev.aragonite.engine.operator.EnumerableSourceScan;
import dev.aragonite.engine.operator.TableRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.apache.calcite.adapter.enumerable.EnumerableAggregate;
import org.apache.calcite.adapter.enumerable.EnumerableCalc;
import org.apache.calcite.adapter.enumerable.EnumerableCorrelate;
import org.apache.calcite.adapter.enumerable.EnumerableFilter;
import org.apache.calcite.adapter.enumerable.EnumerableHashJoin;
import org.apache.calcite.adapter.enumerable.EnumerableIntersect;
import org.apache.calcite.adapter.enumerable.EnumerableLimit;
import org.apache.calcite.adapter.enumerable.EnumerableMinus;
import org.apache.calcite.adapter.enumerable.EnumerableProject;
import org.apache.calcite.adapter.enumerable.EnumerableSort;
import org.apache.calcite.adapter.enumerable.EnumerableUnion;
import org.apache.calcite.adapter.enumerable.EnumerableValues;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.JoinType;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.EqualityComparer;
import org.apache.calcite.linq4j.function.Function2;
import org.apache.calcite.linq4j.function.Functions;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Puts together the rows of an operator from those of its inputs. */
public final class Assembly {
  private static final Set<JoinRelType> JOINS =
      EnumSet.of(
          JoinRelType.INNER,
          JoinRelType.LEFT,
          JoinRelType.RIGHT,
          JoinRelType.FULL,
          JoinRelType.SEMI,
          JoinRelType.ANTI);

  private final RelNode node;
  private final PlanCompiler compiler;
  private final FormulaMaker formulas;

  private Assembly(RelNode node, PlanCompiler compiler) {
    this.node = node;
    this.compiler = compiler;
    this.formulas = new FormulaMaker(node, compiler.conformance());
  }

  /** The rows of a physical operator, or null if it must write its own code. */
  public static @Nullable RowSource of(RelNode node, PlanCompiler compiler) {
    return new Assembly(node, compiler).assemble();
  }

  private @Nullable RowSource assemble() {
    if (node instanceof EnumerableProject project) {
      return calculation(null, project.getProjects());
    } else if (node instanceof EnumerableFilter filter) {
      return calculation(filter.getCondition(), null);
    } else if (node instanceof EnumerableCalc calc) {
      RexProgram program = calc.getProgram();
      RexLocalRef condition = program.getCondition();
      return calculation(
          condition == null ? null : program.expandLocalRef(condition),
          program.expandList(program.getProjectList()));
    } else if (node instanceof EnumerableHashJoin join && JOINS.contains(join.getJoinType())) {
      return new HashJoin(join, input(0), input(1), formulas);
    } else if (node instanceof EnumerableAggregate aggregate && HashAggregate.runs(aggregate)) {
      return new HashAggregate(
          aggregate, inputFor(ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate))), formulas);
    } else if (node instanceof EnumerableSourceScan scan) {
      return watched(scan.source());
    } else if (node instanceof EnumerableSort sort) {
      return sort(sort.getCollation());
    } else if (node instanceof EnumerableLimit limit) {
      return limit(limit);
    } else if (node instanceof EnumerableValues values) {
      return values(values);
    } else if (node instanceof EnumerableCorrelate lateral
        && JOINS.contains(lateral.getJoinType())) {
      return lateral(lateral);
    }
    return node.getClass() == EnumerableUnion.class
            || node instanceof EnumerableIntersect
            || node instanceof EnumerableMinus
        ? setOperation((SetOp) node)
        : null;
  }

  /** The only input, of which these columns are read in each row. */
  private RowSource inputFor(ImmutableBitSet columns) {
    return node.getInput(0) instanceof EnumerableSourceScan scan
            && scan.source() instanceof TableRows table
        ? watched(table.needing(columns))
        : input(0);
  }

  private static RowSource watched(RowSource scan) {
    return context -> Cancellation.watch(scan.rows(context), context);
  }

  private RowSource input(int position) {
    return compiler.compile(node.getInput(position));
  }

  /** The rows that meet a condition, if there is one, with other columns, if there are any. */
  private RowSource calculation(@Nullable RexNode condition, @Nullable List<RexNode> expressions) {
    List<RexNode> readFirst = condition != null ? List.of(condition) : requireNonNull(expressions);
    RowSource input = inputFor(RelOptUtil.InputFinder.bits(readFirst, null));
    Formula test = condition == null ? null : formulas.condition(condition);
    Formula[] columns =
        expressions == null ? null : formulas.columns(expressions).toArray(Formula[]::new);
    return context ->
        Cursor.rows(
            () ->
                new Cursor() {
                  private final Frame frame = formulas.newFrame(context);
                  private final Enumerator<?> rows = open(input.rows(context));

                  @Override
                  public boolean moveNext() {
                    while (rows.moveNext()) {
                      Object row = rows.current();
                      frame.at(row);
                      if (test == null || test.holds(frame)) {
                        current = columns == null ? row : rowOf(columns, frame);
                        return true;
                      }
                    }
                    return false;
                  }
                });
  }

  private static @Nullable Object rowOf(Formula[] columns, Frame frame) {
    if (columns.length == 1) {
      return frame.valueOf(columns[0]);
    }
    @Nullable Object[] row = new Object[columns.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = frame.valueOf(columns[i]);
    }
    return row;
  }

  private RowSource values(Values values) {
    List<Formula[]> rows =
        values.tuples.stream()
            .map(tuple -> formulas.columns(tuple).toArray(Formula[]::new))
            .toList();
    return context -> {
      Frame frame = formulas.newFrame(context);
      return Linq4j.asEnumerable(rows).select(columns -> rowOf(columns, frame));
    };
  }

  private RowSource sort(RelCollation collation) {
    RowSource input = input(0);
    Comparator<@Nullable Object> order = RowOrder.of(node.getRowType(), collation);
    return context ->
        RowSource.lazily(
            () -> {
              List<@Nullable Object> rows = new ArrayList<>(input.rows(context).toList());
              rows.sort(order);
              return Linq4j.asEnumerable(rows);
            });
  }

  private RowSource limit(EnumerableLimit limit) {
    RowSource input = input(0);
    ToLongFunction<Frame> offset = count(limit.offset, 0);
    ToLongFunction<Frame> fetch = count(limit.fetch, Long.MAX_VALUE);
    return context ->
        Cursor.rows(
            () ->
                new Cursor() {
                  private long toSkip = offset.applyAsLong(formulas.newFrame(context));
                  private long toGive = fetch.applyAsLong(formulas.newFrame(context));
                  private final Enumerator<?> rows = open(input.rows(context));

                  @Override
                  public boolean moveNext() {
                    while (toGive > 0 && rows.moveNext()) {
                      if (toSkip-- <= 0) {
                        toGive--;
                        current = rows.current();
                        return true;
                      }
                    }
                    return false;
                  }
                });
  }

  /** Tools write a huge LIMIT to mean none. */
  private ToLongFunction<Frame> count(@Nullable RexNode count, long otherwise) {
    if (count == null) {
      return frame -> otherwise;
    }
    Formula value = formulas.columns(List.of(count)).get(0);
    return frame -> (long) ((Number) requireNonNull(value.of(frame))).doubleValue();
  }

  @SuppressWarnings("unchecked") // Rows are only read.
  private RowSource setOperation(SetOp operation) {
    List<RowSource> inputs = operation.getInputs().stream().map(compiler::compile).toList();
    EqualityComparer<Object> sameRow =
        Plans.width(node) == 1
            ? Functions.identityComparer()
            : (EqualityComparer<Object>) (Object) Functions.arrayComparer();
    return context ->
        RowSource.lazily(
            () -> {
              List<Enumerable<Object>> parts =
                  inputs.stream().map(input -> (Enumerable<Object>) input.rows(context)).toList();
              if (operation.kind == SqlKind.UNION) {
                return operation.all
                    ? Linq4j.concat(parts)
                    : Linq4j.concat(parts).distinct(sameRow);
              }
              Enumerable<Object> rows = parts.get(0);
              for (Enumerable<Object> part : Util.skip(parts)) {
                rows =
                    operation.kind == SqlKind.INTERSECT
                        ? rows.intersect(part, sameRow, operation.all)
                        : rows.except(part, sameRow, operation.all);
              }
              return rows;
            });
  }

  /** The right input finds the left row in its context, as an array under the variable's name. */
  @SuppressWarnings("unchecked") // Rows are only read.
  private RowSource lateral(Correlate lateral) {
    RowSource left = input(0);
    RowSource right = compiler.compileWithin(lateral);
    JoinRelType type = lateral.getJoinType();
    int leftWidth = Plans.width(lateral.getLeft());
    int width = Plans.width(lateral);
    Function2<@Nullable Object, @Nullable Object, @Nullable Object> pair =
        (leftRow, rightRow) ->
            type.projectsRight()
                ? Cursor.pair(leftRow, leftWidth, rightRow, width - leftWidth)
                : leftRow;
    return context ->
        ((Enumerable<Object>) left.rows(context))
            .correlateJoin(
                JoinType.valueOf(type.name()),
                row -> {
                  @Nullable Object[] columns = leftWidth == 1 ? new Object[] {row} : (Object[]) row;
                  return (Enumerable<Object>)
                      right.rows(
                          new RunContext(context, Map.of(lateral.getCorrelVariable(), columns)));
                },
                pair);
  }
}
