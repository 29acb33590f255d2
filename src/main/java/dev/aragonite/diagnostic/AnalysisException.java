package dev.aragonite.diagnostic;

import java.util.List;
import java.util.stream.Collectors;
import org.apiguardian.api.API;

/** A statement is refused; carries every independent error that was found in it. */
@API(status = API.Status.STABLE)
public final class AnalysisException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;

  public AnalysisException(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** The errors, at least one, in the order of the text. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
