package dev.aragonite.calcite.typing;

import dev.aragonite.expression.Call;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLambda;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A call's operands as the parser's nodes. Most are placeholders; the nodes that stand for an
 * expression as a whole are its leaves, numbered in the order they were made.
 */
final class ShimOperands {
  /** How much of an operand, besides its type, the operator gets to see. */
  enum View {
    /** Syntax, bare NULLs and untyped parameters, without which no call can be typed. */
    TYPES,
    /** Constants too, and the insides of rows, arrays, maps and intervals that are spelled out. */
    VALUES
  }

  private static final int NO_LEAF = -1;
  private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;

  private final Shim shim;
  private final View view;
  private final List<Expression> leaves = new ArrayList<>();
  private final IdentityHashMap<SqlNode, Integer> positions = new IdentityHashMap<>();

  ShimOperands(Shim shim, View view) {
    this.shim = shim;
    this.view = view;
  }

  static boolean isBareNull(Expression operand) {
    return operand instanceof Literal && operand.dataType().getSqlTypeName() == SqlTypeName.NULL;
  }

  static boolean isUntypedParameter(Expression operand) {
    return operand instanceof Parameter && operand.contains(NodeKind.UNTYPED_PARAMETER);
  }

  /** Whether the operand is a constructor, which operators look into and add casts to. */
  static boolean isSpelledOut(Expression operand) {
    return operand instanceof Call call
        && (call.operator().getKind() == SqlKind.ROW
            || call.operator().getKind() == SqlKind.INTERVAL
            || call.operator().getKind() == SqlKind.MAP_VALUE_CONSTRUCTOR
            || call.operator().getName().equals("ARRAY"));
  }

  static boolean isCastLiteral(Expression operand) {
    return operand instanceof Cast cast
        && cast.mode() == Cast.Mode.EXPLICIT
        && (cast.child() instanceof Literal || isCastLiteral(cast.child()));
  }

  List<Expression> leaves() {
    return leaves;
  }

  /** Which leaf the node is, or -1. */
  int positionOf(SqlNode node) {
    return node instanceof Placeholder placeholder
        ? placeholder.position()
        : positions.getOrDefault(node, NO_LEAF);
  }

  /** Whether the node was made here, and not by an operator. */
  boolean isWritten(SqlNode node) {
    return positions.containsKey(node);
  }

  SqlBasicCall call(SqlOperator operator, List<Expression> operands) {
    List<@Nullable SqlNode> nodes = new ArrayList<>();
    for (Expression operand : operands) {
      nodes.add(node(operand));
    }
    return new SqlBasicCall(operator, nodes, NOWHERE);
  }

  private @Nullable SqlNode node(Expression operand) {
    if (operand instanceof NamedArgument named) {
      return SqlStdOperatorTable.ARGUMENT_ASSIGNMENT.createCall(
          NOWHERE, node(named.child()), new SqlIdentifier(named.name(), NOWHERE));
    } else if (view == View.VALUES && isSpelledOut(operand)) {
      SqlCall constructor = call(((Call) operand).operator(), operand.children());
      positions.put(constructor, NO_LEAF);
      if (!operand.contains(NodeKind.UNTYPED_PARAMETER)) {
        shim.setValidatedNodeType(constructor, operand.dataType());
      }
      return constructor;
    }
    SqlNode node = leaf(operand);
    if (node != null) {
      positions.put(node, leaves.size());
    }
    leaves.add(operand);
    return node;
  }

  private @Nullable SqlNode leaf(Expression operand) {
    if (operand instanceof SyntaxOperand syntax) {
      return ParsedWords.nodeOf(syntax);
    } else if (operand instanceof TableArgument table) {
      return TableFunctionTyper.nodeOf(table, placeholder(table.dataType()), shim);
    } else if (isBareNull(operand)) {
      return SqlLiteral.createNull(NOWHERE);
    } else if (isUntypedParameter(operand)) {
      return new SqlDynamicParam(leaves.size(), NOWHERE);
    } else if (operand instanceof Lambda lambda) {
      SqlNodeList names = new SqlNodeList(NOWHERE);
      lambda
          .variables()
          .forEach(variable -> names.add(new SqlIdentifier(variable.name(), NOWHERE)));
      RelDataType result =
          lambda.resolved()
              ? lambda.dataType()
              : shim.getTypeFactory().createSqlType(SqlTypeName.ANY);
      return new SqlLambda(NOWHERE, names, placeholder(result));
    }
    SqlNode constant = view == View.VALUES ? constant(operand) : null;
    return constant == null ? placeholder(operand.dataType()) : constant;
  }

  private Placeholder placeholder(RelDataType type) {
    // The copy has the factory's character set, if a table gave the type another.
    RelDataTypeFactory factory = shim.getTypeFactory();
    RelDataType own = SqlTypeUtil.isCharacter(type) ? factory.copyType(type) : type;
    return new Placeholder(leaves.size(), SqlTypeUtil.addCharsetAndCollation(own, factory));
  }

  private @Nullable SqlNode constant(Expression operand) {
    SqlNode node = null;
    if (operand instanceof Literal literal) {
      node =
          literal.value() == null
              ? cast(SqlLiteral.createNull(NOWHERE), operand.dataType())
              : SqlLiterals.write(literal);
    } else if (isCastLiteral(operand)) {
      node = cast(constant(operand.children().get(0)), operand.dataType());
    }
    if (node != null) {
      shim.setValidatedNodeType(node, operand.dataType());
    }
    return node;
  }

  private static @Nullable SqlNode cast(@Nullable SqlNode value, RelDataType type) {
    return value == null || !SqlTypeUtil.isAtomic(type)
        ? null
        : SqlStdOperatorTable.CAST.createCall(NOWHERE, value, SqlTypeUtil.convertTypeToSpec(type));
  }
}
