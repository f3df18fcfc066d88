package dev.reshuffle.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

class BrowserTest {
  private static final String LISTED = "#log tbody td:first-child";
  private static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = Browser.start();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void nothingWentWrong() {
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void drawsALaneForEachExecutorAndMarksDroppedRelocations() {
    browser.open(race());

    assertThat(browser.texts("h1"))
        .containsExactly("3 map outputs were lost although a peer held them.");
    assertThat(browser.texts("#advice code")).anyMatch(it -> it.endsWith("Migrations=true"));
    assertThat(browser.texts("#timeline .lanes li"))
        .containsExactly("position", "application", "executor 0", "executor 1", "executor 2");
    assertThat(browser.texts("#timeline .arrow")).hasSize(4);
    assertThat(browser.texts("#timeline .arrow.dropped")).hasSize(3);
    assertThat(browser.texts(".note")).isEmpty();
  }

  @Test
  void aClickOnAFindingHighlightsItsCausesAndShowsItsStory() {
    browser.open(race());
    browser.find("a[href='#finding-2']").click();

    assertThat(lit()).containsExactly("11", "16", "21");
    assertThat(browser.texts("#log .cause td:first-child")).containsExactly("11", "16", "21");
    assertThat(browser.texts(".argument"))
        .singleElement()
        .asString()
        .startsWith("The relocation at 11 arrived before the registration at 16");

    browser.driver().navigate().refresh();
    assertThat(lit()).as("the address names the finding").containsExactly("11", "16", "21");
  }

  @Test
  void theKeyboardReachesFindingsStoriesAndEvents() {
    browser.open(race());
    tabTo("shuffle 0, map 4");
    browser.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN);
    assertThat(lit()).containsExactly("12", "19", "21");

    tabTo("12");
    browser.press(Keys.ENTER);
    assertThat(browser.focused()).startsWith("12 shuffle 0: attempt 13 relocated to executor 2");

    browser.press(Keys.ESCAPE);
    assertThat(lit()).isEmpty();
  }

  @Test
  void filtersTheEvents() {
    browser.open(race());
    browser.find("[name=text]").sendKeys("EXECUTOR 2, relocated");
    assertThat(browser.texts(LISTED)).containsExactly("10", "12");

    browser.find("[name=status]").sendKeys("ignored");
    assertThat(browser.texts(LISTED)).containsExactly("12");

    browser.find("[name=causes]").click();
    assertThat(browser.texts("output")).containsExactly("No event matches");

    browser.find("#timeline .mark[data-at='8']").click();
    assertThat(browser.focused()).startsWith("8 executor 1 is decommissioning");

    browser.find("[name=text]").sendKeys("map 1");
    assertThat(browser.texts(LISTED)).as("not maps 10 and 11").containsExactly("6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void isReadableInBothSchemesAndFitsAPhone(String scheme) {
    browser.open(race(), 360, scheme);

    assertThat(browser.run("return document.body.scrollWidth <= document.body.clientWidth"))
        .isEqualTo(true);
    assertThat(luminance("body", "background-color") > 0.5).isEqualTo(scheme.equals("light"));
    for (String text : List.of("h1", ".muted", "td a", "td.bad", "td.moved")) {
      for (String ground : List.of("body", ".card", ".cause")) {
        double ratio =
            (luminance(text, "color") + 0.05) / (luminance(ground, "background-color") + 0.05);
        assertThat(Math.max(ratio, 1 / ratio)).as("%s on %s", text, ground).isGreaterThan(4.5);
      }
    }
  }

  @Test
  void namesStayText() throws IOException {
    String markup = "</script></title></style>\"'><img src=x onerror=alert(1)><!--";
    browser.open(saved(Pages.ofRaces(markup + "\u001b\u202e", 1, 1, 0)));

    String shown = markup + "\\u001b\\u202e";
    assertThat(browser.driver().getTitle()).startsWith(shown);
    for (String place :
        List.of(".scope", "#gaps", ".lanes", ".mark", ".argument", "#log", "code")) {
      assertThat(browser.texts(place)).as(place).anyMatch(text -> text.contains(shown));
    }
    assertThat(browser.texts("img")).isEmpty();
    assertThat(browser.driver().getPageSource()).doesNotContain("\u001b", "\u202e");
    assertThat(lit()).hasSize(3);
  }

  @Test
  void thePolicyLetsNothingLoad() {
    browser.open(race());
    Object fetched = browser.run("return fetch('data:,x').then(() => true, () => false)");

    assertThat(fetched).isEqualTo(false);
    assertThat(browser.complaints()).anyMatch(it -> it.contains("default-src 'none'"));
  }

  @Test
  void aHugeHistoryIsAggregatedAndSaysSo() throws IOException {
    Path page = saved(Pages.ofRaces("e", 2000, 10, 27));
    browser.open(page);

    assertThat(Files.size(page)).isLessThan(5_000_000);
    assertThat(browser.texts(".note"))
        .satisfiesExactly(
            timeline -> assertThat(timeline).contains("1,800 events", "1,961 others"),
            findings -> assertThat(findings).contains("100 of 20,000 findings"),
            events -> assertThat(events).contains("of 100,002 events"));
    browser.find("a[href='#finding-100']").click();
    assertThat(browser.texts("article .mark.lit")).as("the close-up").hasSize(3);
    assertThat(lit()).isNotEmpty();

    browser.find("[name=next]").click();
    assertThat(browser.texts("output").get(0)).startsWith("51–100 of 5,");
    assertThat(browser.texts(LISTED)).hasSize(50);
  }

  private Path race() {
    Path page = folder.resolve("race.html");
    Run.of("check", HtmlOptionTest.RACE, "--rules", "spark-4.2", "--html", page);
    return page;
  }

  private Path saved(byte[] page) throws IOException {
    return Files.write(folder.resolve("page.html"), page);
  }

  private static void tabTo(String text) {
    for (int stops = 0; stops < 10 && !browser.focused().startsWith(text); stops++) {
      browser.press(Keys.TAB);
    }
  }

  private static List<String> lit() {
    return browser.texts("#timeline .mark.lit").stream()
        .map(title -> title.replaceAll(":.*", ""))
        .toList();
  }

  /** Relative luminance, as WCAG defines it. */
  private static double luminance(String selector, String property) {
    String[] rgb = browser.find(selector).getCssValue(property).split("\\D+", -1);
    return 0.2126 * linear(rgb[1]) + 0.7152 * linear(rgb[2]) + 0.0722 * linear(rgb[3]);
  }

  private static double linear(String channel) {
    double value = Integer.parseInt(channel) / 255.0;
    return value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
  }
}
