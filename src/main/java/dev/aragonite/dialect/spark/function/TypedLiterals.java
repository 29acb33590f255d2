package dev.aragonite.dialect.spark.function;

import com.google.common.base.CharMatcher;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.TableTyper;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.Origin;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Literals such as {@code TIMESTAMP '2020-1-2 3:04'}, which Spark reads as it casts a string. */
final class TypedLiterals {
  private TypedLiterals() {}

  static @Nullable Expression read(UnresolvedLiteral literal, TableTyper typer) {
    Kind kind =
        switch (literal.typeName()) {
          case "DATE" -> Kind.DATE;
          case "TIME" -> Kind.TIME;
          case "TIMESTAMP" -> Kind.TIMESTAMP;

          default -> null;
        };
    if (kind == null) {
      return null;
    }
    Origin origin = literal.origin();
    Types types = typer.types();
    String text = literal.text().trim();
    try {
      Expression constant = constant(kind, text, origin, types);
      if (constant != null) {
        return constant;
      }
      Cast cast =
          typer.castBy(
              Casts.class,
              "castConstant",
              origin,
              Literal.of(text, types),
              kind.type(types),
              Cast.Mode.EXPLICIT);
      try {
        cast.eval(InputRow.EMPTY);
      } catch (AnalysisException e) {
        // It is valid, and is refused only if it is run.
      }
      return cast;
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      return new ErrorExpression(
          origin,
          ErrorClass.INVALID_LITERAL.at(
              origin, "'" + literal.text() + "' is not a valid " + literal.typeName()));
    }
  }

  /** Null if the value depends on the session, or Calcite has no literal for it. */
  private static @Nullable Expression constant(Kind kind, String text, Origin origin, Types types) {
    LocalDate date = kind == Kind.DATE || kind == Kind.TIMESTAMP ? DatetimeText.date(text) : null;
    if (date == null || date.getYear() < 1 || date.getYear() > 9999) {
      return null;
    }
    if (kind == Kind.DATE) {
      return new Literal(
          origin, DateString.fromDaysSinceEpoch((int) date.toEpochDay()), kind.type(types));
    }
    int space = CharMatcher.anyOf(" T").indexIn(text);
    LocalTime time = space < 0 ? LocalTime.MIDNIGHT : DatetimeText.time(text.substring(space + 1));
    if (time == null || !time.equals(time.truncatedTo(ChronoUnit.MILLIS))) {
      return null;
    }
    int millis = time.get(ChronoField.MILLI_OF_SECOND);
    return new Literal(
        origin,
        new TimestampString(
                date.getYear(),
                date.getMonthValue(),
                date.getDayOfMonth(),
                time.getHour(),
                time.getMinute(),
                time.getSecond())
            .withMillis(millis),
        types.factory().createSqlType(SqlTypeName.TIMESTAMP, millis == 0 ? 0 : 3));
  }
}
