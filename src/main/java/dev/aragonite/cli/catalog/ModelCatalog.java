package dev.aragonite.cli.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.google.common.base.Throwables;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.output.Failures;
import dev.aragonite.jdbc.AragoniteDriver;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The schemas of a Calcite model file. */
public final class ModelCatalog implements Catalog {
  private static final Pattern NULL_FIELD =
      Pattern.compile("\\b(\\w++)[\"']?\\s*+:\\s*+(null\\b|~)");

  private final String name;
  private final String model;

  private ModelCatalog(String name, String model) {
    this.name = name;
    this.model = model;
  }

  public static Catalog of(Path file) {
    Script.requireReadable(file);
    return new ModelCatalog(file.toString(), file.toAbsolutePath().toString());
  }

  /** The sample; the build copies its model into the jar. */
  public static Catalog sample() {
    try (InputStream in = requireNonNull(ModelCatalog.class.getResourceAsStream("sample.json"))) {
      return new ModelCatalog("the sample", "inline:" + new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Connection connect(Properties properties) {
    Properties withModel = new Properties();
    withModel.putAll(properties);
    withModel.setProperty("model", model);
    try {
      return DriverManager.getConnection(AragoniteDriver.URL_PREFIX, withModel);
    } catch (SQLException | RuntimeException e) {
      throw new MisuseException(describe(e));
    }
  }

  private String describe(Exception failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof JsonProcessingException unreadable) {
        JsonLocation at = unreadable.getLocation();
        String place = at == null ? name : name + ":" + at.getLineNr() + ":" + at.getColumnNr();
        return place + ": " + describeContent(unreadable);
      }
    }
    if (Throwables.getRootCause(failure) instanceof NullPointerException) {
      return describeNull();
    }
    String reason = Failures.describe(failure);
    boolean lacksJar = reason.matches(".*(class '.*' not found|No suitable driver).*");
    return "cannot open "
        + name
        + ": "
        + reason
        + (lacksJar ? "; name its jar with --classpath" : "");
  }

  /** Calcite reads a null field without complaint, and fails where it uses it. */
  private String describeNull() {
    List<String> lines = Script.read(Path.of(model)).text().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher field = NULL_FIELD.matcher(lines.get(i));
      if (field.find()) {
        return "%s:%s: \"%s\" is null, and needs a value".formatted(name, i + 1, field.group(1));
      }
    }
    return "cannot open " + name + ": a field that the model needs has no value";
  }

  private static String describeContent(JsonProcessingException failure) {
    if (failure instanceof UnrecognizedPropertyException unknown) {
      return "a model has no field \"" + unknown.getPropertyName() + "\" here";
    }
    // The parsers quote the text that they stumble on, which may be a password.
    return Throwables.getCausalChain(failure).stream()
            .anyMatch(JsonParseException.class::isInstance)
        ? "the model is not well-formed UTF-8 JSON or YAML here"
        : failure.getOriginalMessage().lines().findFirst().orElse("not a model");
  }
}
