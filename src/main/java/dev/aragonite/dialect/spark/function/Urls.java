package dev.aragonite.dialect.spark.function;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spark's functions on the text of URLs. */
public final class Urls {
  private Urls() {}

  public static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  public static String decode(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }

  public static @Nullable String part(String text, String part) throws URISyntaxException {
    URI url = new URI(text);
    return switch (part) {
      case "HOST" -> url.getHost();
      case "PATH" -> url.getRawPath();
      case "QUERY" -> url.getRawQuery();
      case "REF" -> url.getRawFragment();
      case "PROTOCOL" -> url.getScheme();
      case "FILE" ->
          url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
      case "AUTHORITY" -> url.getRawAuthority();
      case "USERINFO" -> url.getRawUserInfo();
      default -> null;
    };
  }

  public static @Nullable String parameter(String text, String part, String key)
      throws URISyntaxException {
    String query = part.equals("QUERY") ? part(text, part) : null;
    Matcher matcher =
        Pattern.compile("(&|^)" + key + "=([^&]*)").matcher(query == null ? "" : query);
    return matcher.find() ? matcher.group(2) : null;
  }
}
