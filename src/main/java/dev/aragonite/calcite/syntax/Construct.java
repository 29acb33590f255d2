package dev.aragonite.calcite.syntax;

import java.util.Arrays;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The operator of a call that only our parser makes. Each has the form in which it is printed,
 * where a digit stands for an operand.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum Construct {
  /** A relation or null, a generator's call, a name or null, and a list of column names. */
  LATERAL_VIEW("0 LATERAL VIEW 1 2 AS 3"),
  LATERAL_VIEW_OUTER("0 LATERAL VIEW OUTER 1 2 AS 3"),

  /** A generator's call and the names of its columns. */
  COLUMN_NAMES("0 AS ( 1 )"),
  /** A number, and the type that its suffix gives it. */
  TYPED_NUMBER("CAST( 0 AS 1 )"),
  /** Holds a call such as LIKE whose second operand is a list or an array of what to try. */
  FOR_ANY("ANY ( 0 )"),
  FOR_ALL("ALL ( 0 )"),
  /** The keys of GROUP BY, and the GROUPING SETS that follow them with no comma. */
  KEYS_AND_SETS("0 1"),
  /** An array and two bounds, of which either may be null. */
  SLICE("0 [ 1 : 2 ]"),
  COLLATE("0 COLLATE 1"),
  /** The first item of a select list. */
  DISTINCT_ON("DISTINCT ON ( 0 )"),
  /** The last item of a select list: a table's name, and whether it is temporary. */
  INTO("INTO 0"),
  /** An item of FROM: the rows that an INSERT would write. */
  PROPOSED_ROWS("( 0 )"),
  /** An item of FROM: the table that is written, which no definition of WITH hides. */
  TARGET("0"),
  /** A star and the columns or fields that it leaves out. */
  STAR_EXCEPT("0 EXCEPT ( 1 )"),
  /** A star and values, each under the name of the column that it replaces. */
  STAR_REPLACE("0 REPLACE ( 1 )"),
  /** An item of FROM: a query before {@code |>}, whose tables keep their names. */
  PIPED("( 0 )"),
  /** Among the keys and items of {@code |> AGGREGATE}, the input column at a position. */
  INPUT_COLUMN("0");

  private final Operator operator;

  Construct(String form) {
    this.operator = new Operator(this, form);
  }

  /** The construct that a node is a call of, if any. */
  public static @Nullable Construct of(SqlNode node) {
    return node instanceof SqlBasicCall call && call.getOperator() instanceof Operator ours
        ? ours.construct
        : null;
  }

  public SqlCall call(SqlParserPos position, @Nullable SqlNode... operands) {
    return new SqlBasicCall(operator, Arrays.asList(operands), position);
  }

  private static final class Operator extends SqlSpecialOperator {
    private final Construct construct;
    private final String form;

    Operator(Construct construct, String form) {
      super(construct.name().replace('_', ' '), SqlKind.OTHER, MDX_PRECEDENCE);
      this.construct = construct;
      this.form = form;
    }

    @Override
    public void unparse(SqlWriter writer, SqlCall call, int leftPrecedence, int rightPrecedence) {
      for (String word : form.split(" ", -1)) {
        if (!Character.isDigit(word.charAt(0))) {
          writer.keyword(word);
          continue;
        }
        SqlNode operand = call.getOperandList().get(Integer.parseInt(word));
        if (operand != null) {
          operand.unparse(writer, 0, 0);
        }
      }
    }
  }
}
