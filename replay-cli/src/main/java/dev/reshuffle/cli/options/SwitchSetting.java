package dev.reshuffle.cli.options;

import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.core.rules.Switch;
import io.vavr.collection.List;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/**
 * One {@code --set NAME=true|false}.
 *
 * @param name the switch
 * @param on its value
 */
public record SwitchSetting(Switch name, boolean on) {

  /** Reads a setting as a user types it. */
  public static SwitchSetting parse(String text) {
    String[] parts = text.split("=", 2);
    Switch name =
        Switch.labelled(parts[0])
            .getOrElseThrow(
                () -> Converters.unknown("switch", parts[0], Switch.values(), Switch::label));
    String value = parts.length < 2 ? "" : parts[1].toLowerCase(Locale.ROOT);
    if (!value.equals("true") && !value.equals("false")) {
      throw new TypeConversionException("write " + parts[0] + "=true or " + parts[0] + "=false");
    }
    return new SwitchSetting(name, value.equals("true"));
  }

  /** The rules with these settings, of which the last wins. */
  public static Rules applyAll(Rules rules, Iterable<SwitchSetting> settings) {
    return List.ofAll(settings).foldLeft(rules, (changed, it) -> changed.with(it.name, it.on));
  }
}
