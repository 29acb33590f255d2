package dev.aragonite.engine.formula;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Equivalence;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.aragonite.calcite.map.SharedOperands;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.calcite.rewrite.scalar.Failures;
import dev.aragonite.calcite.values.Implementations;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLambda;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** Makes the formulas of one operator. A call that stands twice among them is computed once. */
public final class FormulaMaker {
  /** Their code does not depend on a literal's value, so one class serves all literals. */
  private static final Set<SqlKind> TAKE_ANY_LITERAL =
      Sets.union(
          Sets.union(SqlKind.BINARY_COMPARISON, SqlKind.BINARY_ARITHMETIC),
          EnumSet.of(SqlKind.ROW, SqlKind.ARRAY_VALUE_CONSTRUCTOR, SqlKind.MAP_VALUE_CONSTRUCTOR));

  private record Made(Formula formula, boolean constant, boolean deterministic) {
    Made with(Formula other) {
      return new Made(other, constant, deterministic);
    }
  }

  private final RexBuilder builder;
  private final Implementations implementations;
  private final JavaValues values;
  private final Shapes shapes;
  private final List<RelNode> inputs;
  private final Map<RexNode, Made> made = new HashMap<>();
  private final Multiset<RexNode> uses = HashMultiset.create();
  private final List<Made> locals = new ArrayList<>();
  private int places;

  /** For the expressions of a node that read its input, or its two inputs. */
  public FormulaMaker(RelNode node, SqlConformance conformance) {
    JavaTypeFactory types = (JavaTypeFactory) node.getCluster().getTypeFactory();
    this.builder = node.getCluster().getRexBuilder();
    this.implementations = new Implementations(node.getCluster());
    this.values = new JavaValues(types);
    this.shapes = new Shapes(types, conformance);
    this.inputs = node.getInputs();
  }

  /** A frame for one execution of the formulas, once they are all made. */
  public Frame newFrame(DataContext context) {
    return new Frame(context, places);
  }

  /** Formulas for the columns of a row. */
  public List<Formula> columns(List<? extends RexNode> expressions) {
    List<RexNode> mended = implementations.visitList(expressions);
    mended.forEach(this::countUses);
    return mended.stream()
        .map(
            column ->
                column instanceof RexInputRef plain
                    ? read(plain.getIndex())
                    : values.leaving(make(column).formula, column.getType()))
        .toList();
  }

  /** A formula of which only {@link Formula#holds} is asked. */
  public Formula condition(RexNode condition) {
    RexNode mended = condition.accept(implementations);
    countUses(mended);
    return mended.isA(SqlKind.AND)
        ? connective((RexCall) mended, true).formula
        : make(mended).formula;
  }

  /** A column's value, in a form that equals that of the same value in another column. */
  public Formula key(RexInputRef column) {
    return values.inOwnClass(make(column).formula, column.getType());
  }

  /** The value of a column of this type, given its {@link #key}. */
  public @Nullable Object fromKey(@Nullable Object key, RelDataType type) {
    return values.leave(key, type);
  }

  /** An accumulator from which others are started. It leaves the call's FILTER to its user. */
  public Generated.Accumulator aggregate(AggregateCall call) {
    List<RexNode> operands =
        call.getArgList().stream().map(i -> Plans.column(inputs.get(0), i)).toList();
    return Refusals.codeOf(
        call.getAggregation(),
        RexUtil.types(operands),
        () ->
            shapes.aggregate(
                call,
                operands.stream().map(operand -> values.inside(operand.getType())).toList(),
                operands.stream().map(operand -> make(operand).formula).toList()));
  }

  private void countUses(RexNode expression) {
    if (expression instanceof RexCall call && uses.add(call, 1) == 0) {
      call.getOperands().forEach(this::countUses);
    }
  }

  private Formula read(int position) {
    int leftWidth = Plans.width(inputs.get(0));
    if (position < leftWidth) {
      return leftWidth == 1 ? frame -> frame.left : new Formula.Column(position);
    }
    return Plans.width(inputs.get(1)) == 1
        ? frame -> frame.right
        : frame -> fieldOf(frame.right, position - leftWidth);
  }

  private static @Nullable Object fieldOf(@Nullable Object row, int position) {
    return ((@Nullable Object[]) requireNonNull(row))[position];
  }

  private Made make(RexNode expression) {
    if (expression instanceof RexInputRef column) {
      return new Made(values.enter(read(column.getIndex()), column.getType()), false, true);
    } else if (expression instanceof RexLocalRef local) {
      return locals.get(local.getIndex());
    } else if (expression instanceof RexLiteral literal) {
      Object value = literal.isNull() ? null : values.of(literal);
      if (value != null || literal.isNull()) {
        return new Made(new Formula.Constant(value), true, true);
      }
    }
    Made result = made.get(expression);
    if (result == null) {
      result = expression instanceof RexCall call ? call(call) : other(expression);
      if (result.constant || (result.deterministic && uses.count(expression) > 1)) {
        result = result.with(new Formula.Remembered(result.formula, places++, result.constant));
        made.put(expression, result);
      }
    }
    return result;
  }

  /** A field, a parameter, or a literal of a rare type. */
  private Made other(RexNode expression) {
    if (!(expression instanceof RexFieldAccess access)) {
      List<Object> identity = List.of(expression, expression.getType());
      return new Made(shapes.call(expression, identity, List.of(), List.of()), true, true);
    }
    int position = access.getField().getIndex();
    if (access.getReferenceExpr() instanceof RexCorrelVariable variable) {
      String name = variable.getName();
      return new Made(
          values.enter(frame -> fieldOf(frame.context.get(name), position), access.getType()),
          true,
          true);
    }
    RelDataType type = access.getReferenceExpr().getType();
    Made struct = make(access.getReferenceExpr());
    RexNode field = builder.makeFieldAccess(new RexInputRef(0, type), position);
    Formula read =
        shapes.call(
            field,
            List.of(position, type, type.getClass()),
            List.of(type),
            List.of(struct.formula));
    return struct.with(values.enter(read, access.getType()));
  }

  private Made call(RexCall call) {
    List<RexNode> operands = call.getOperands();
    if (call.getOperator() instanceof SqlUserDefinedFunction function
        && function.getFunction() instanceof SharedOperands packed) {
      return unpacked(packed.body(), operands);
    }
    UnaryOperator<Formula> test = Branches.test(call.getKind());
    if (test != null) {
      return over(operands, value -> test.apply(value.get(0)));
    }
    return switch (call.getKind()) {
      case AND, OR -> connective(call, false);
      case CASE ->
          over(results(call, i -> i % 2 == 1 || i == operands.size() - 1), Branches::caseWhen);
      case COALESCE -> over(results(call, i -> true), Branches::coalesce);
      case SEARCH -> search(call);
      default -> generated(call);
    };
  }

  /** An expansion that reads its operands as columns, each of which is computed at most once. */
  private Made unpacked(RexNode body, List<RexNode> operands) {
    List<Made> parts = new ArrayList<>();
    for (RexNode operand : operands) {
      Made part = make(operand);
      parts.add(part.with(new Formula.Remembered(part.formula, places++, part.constant)));
    }
    int first = locals.size();
    locals.addAll(parts);
    return make(
        Expressions.substitute(
                body, column -> new RexLocalRef(first + column.getIndex(), column.getType()))
            .accept(implementations));
  }

  /** The terms that cannot fail come first, so that they guard the others wherever they stand. */
  private Made connective(RexCall call, boolean unknownDecides) {
    List<RexNode> safe = new ArrayList<>();
    List<RexNode> others = new ArrayList<>();
    call.getOperands().forEach(term -> (Failures.cannotFail(term) ? safe : others).add(term));
    return over(
        Nodes.concat(safe, others),
        terms -> Branches.connective(terms, call.isA(SqlKind.OR), unknownDecides));
  }

  /** The operands, with those that may be the call's result in the Java class of that result. */
  private List<RexNode> results(RexCall call, IntPredicate isResult) {
    List<RexNode> operands = new ArrayList<>(call.getOperands());
    for (int i = 0; i < operands.size(); i++) {
      if (isResult.test(i) && !RexLiteral.isNullLiteral(operands.get(i))) {
        operands.set(
            i, RowFormats.toJavaClassOf(values.inside(call.getType()), operands.get(i), builder));
      }
    }
    return operands;
  }

  private Made search(RexCall call) {
    Made sought = make(call.getOperands().get(0));
    Formula lookup = ValueSet.lookup(call, sought.formula);
    return lookup != null
        ? sought.with(lookup)
        : make(RexUtil.expandSearch(builder, null, call).accept(implementations));
  }

  private Made generated(RexCall call) {
    SqlOperator operator = call.getOperator();
    boolean userDefined = operator instanceof SqlUserDefinedFunction;
    List<RexNode> computed = new ArrayList<>();
    List<RelDataType> operandTypes = new ArrayList<>();
    List<RexNode> operands = new ArrayList<>();
    // Operators that differ may be equal, and one that is made for each call has a function that
    // is.
    List<Object> identity = new ArrayList<>(List.of(operator.getClass(), call.getType()));
    identity.add(
        operator instanceof SqlUserDefinedFunction function
            ? function.getFunction()
            : Equivalence.identity().wrap(operator));
    for (RexNode operand : call.getOperands()) {
      boolean written =
          operand instanceof RexLambda
              || (operand instanceof RexLiteral literal
                  && (values.of(literal) == null || !(userDefined || call.isA(TAKE_ANY_LITERAL))));
      RelDataType type = values.inside(operand.getType());
      identity.add(type);
      identity.add(written ? operand : type.getClass());
      if (written) {
        operands.add(operand);
      } else {
        // Calcite can write no variable of the type NULL.
        operands.add(
            SqlTypeUtil.isNull(type)
                ? builder.makeNullLiteral(type)
                : new RexInputRef(computed.size(), type));
        computed.add(operand);
        operandTypes.add(type);
      }
    }
    RexCall shape = call.clone(values.inside(call.getType()), operands);
    Made result =
        over(
            computed,
            formulas ->
                values.enter(
                    Refusals.codeOf(
                        operator,
                        RexUtil.types(call.getOperands()),
                        () -> shapes.call(shape, identity, operandTypes, formulas)),
                    call.getType()));
    boolean deterministic = result.deterministic && operator.isDeterministic();
    // A user's function claims to be deterministic whether or not it is.
    boolean trusted =
        (!userDefined || operator.getClass().getPackage() == Implementations.class.getPackage())
            && !operator.isDynamicFunction();
    return new Made(result.formula, result.constant && deterministic && trusted, deterministic);
  }

  private Made over(List<RexNode> operands, Function<List<Formula>, Formula> combine) {
    List<Formula> formulas = new ArrayList<>(operands.size());
    boolean constant = true;
    boolean deterministic = true;
    for (RexNode operand : operands) {
      Made part = make(operand);
      formulas.add(part.formula);
      constant &= part.constant;
      deterministic &= part.deterministic;
    }
    return new Made(combine.apply(formulas), constant, deterministic);
  }
}
