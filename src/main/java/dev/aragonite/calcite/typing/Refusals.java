package dev.aragonite.calcite.typing;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** Turns what Calcite's operators throw into diagnostics. */
final class Refusals {
  private static final String FORMS = "Supported form(s): ";

  private Refusals() {}

  /** The message, without the position that a placeholder gave it. */
  static String messageOf(Throwable failure) {
    Throwable cause = failure.getCause();
    Throwable source =
        failure instanceof CalciteContextException && cause != null ? cause : failure;
    return Objects.requireNonNullElse(source.getMessage(), "invalid arguments");
  }

  static Diagnostic of(UnresolvedFunction call, Throwable failure, OperatorRegistry registry) {
    Origin origin = call.origin();
    String message = messageOf(failure);

    List<SqlOperator> overloads = registry.overloads(call).operators();
    Optional<Expression> parameter = call.find(ShimOperands::isUntypedParameter);
    if (parameter.isPresent() && message.startsWith("Illegal use of dynamic parameter")) {
      return ErrorClass.UNTYPED_PARAMETER.at(parameter.get().origin()).withHelp("Give it a CAST.");
    } else if (message.startsWith("Cast function cannot convert")) {
      return ErrorClass.INVALID_CAST.at(origin, message.replace(" NOT NULL", ""));
    } else if (message.startsWith("Unknown identifier '")
        || message.startsWith("Unknown datatype name '")) {
      return ErrorClass.TYPE_NOT_FOUND.at(origin, message.split("'", -1)[1]);
    } else if (message.startsWith("Table '")) {
      return ErrorClass.TABLE_NOT_FOUND.at(origin, message.split("'", -1)[1]);
    } else if (overloads.isEmpty() && message.startsWith("No match found")) {
      return registry.notFound(call);
    } else if (failure instanceof CalciteException && !isAboutSignature(message)) {
      return ErrorClass.TYPE_MISMATCH.at(origin, message);
    }
    return noMatchingSignature(call, overloads);
  }

  static Diagnostic noMatchingSignature(UnresolvedFunction call, List<SqlOperator> overloads) {
    String given =
        CallClause.argumentsOf(call).stream()
            .map(Refusals::describe)
            .collect(Collectors.joining(", "));
    return ErrorClass.NO_MATCHING_SIGNATURE
        .at(call.origin(), String.join(".", call.name()), given)
        .withHelp(forms(overloads, call.operator()));
  }

  static boolean isAboutSignature(String message) {
    return message.contains(FORMS)
        || message.startsWith("No match found")
        || message.startsWith("Invalid number of arguments")
        || message.startsWith("Wrong number of arguments");
  }

  private static String describe(Expression operand) {
    if (operand instanceof NamedArgument named) {
      return named.name() + " => " + describe(named.child());
    }
    return operand instanceof SyntaxOperand
            || operand instanceof TableArgument
            || operand instanceof Lambda
            || ShimOperands.isUntypedParameter(operand)
        ? operand.prettyString()
        : operand.dataType().toString();
  }

  private static @Nullable String forms(
      List<SqlOperator> overloads, @Nullable SqlOperator written) {
    Set<String> forms = new LinkedHashSet<>();
    for (SqlOperator overload : overloads) {
      if (written == null || written.getSyntax() == overload.getSyntax()) {
        forms.addAll(formsOf(overload));
      }
    }
    return forms.isEmpty() ? null : "It takes " + String.join(", ", forms) + ".";
  }

  private static List<String> formsOf(SqlOperator operator) {
    try {
      return operator.getAllowedSignatures().lines().map(form -> form.replace("'", "")).toList();
    } catch (RuntimeException | AssertionError e) {
      // Some operators cannot describe themselves.
      return List.of();
    }
  }
}
