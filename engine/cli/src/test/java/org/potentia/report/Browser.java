package org.potentia.report;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from the {@code PATH}, with no network. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser() {
    var options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--window-size=1600,1200");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
    // Naming the driver keeps Selenium from downloading one.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ofMinutes(1));
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
  }

  void open(Path page) {
    driver.get(page.toUri().toString());
    awaitDrawing();
  }

  /** Moves a slider one position on, by its key. */
  void advance(String slider) {
    driver.findElement(By.name(slider)).sendKeys(Keys.ARROW_RIGHT);
    awaitDrawing();
  }

  /** Picks a value of a variable. */
  void choose(String variable, String value) {
    driver.findElements(By.cssSelector("select[name='" + variable + "'] option")).stream()
        .filter(option -> value.equals(option.getDomProperty("textContent")))
        .findFirst()
        .orElseThrow()
        .click();
    awaitDrawing();
  }

  void click(String selector) {
    find(selector).click();
    awaitDrawing();
  }

  /** Replaces what the table is searched for. */
  void search(String query) {
    find("#table:not([hidden]) input").sendKeys(Keys.chord(Keys.CONTROL, "a"), query);
  }

  /** Presses a key, and leaves the pointer and the page where they are. */
  void press(String control, Keys key) {
    driver.executeScript(
        "document.getElementsByName(arguments[0])[0].focus({preventScroll: true})", control);
    new Actions(driver).sendKeys(key).perform();
    awaitDrawing();
  }

  void reload() {
    driver.navigate().refresh();
    awaitDrawing();
  }

  /** Opens a page that has a report in its only frame, and goes into that. */
  void openFramed(Path page) {
    driver.get(page.toUri().toString());
    driver.switchTo().frame(find("iframe"));
    awaitDrawing();
  }

  private void awaitDrawing() {
    find("main[aria-busy=false]");
  }

  String text(String selector) {
    return find(selector).getDomProperty("textContent");
  }

  /** What the page shows with the pointer at the middle of an element. */
  String hover(String selector) {
    return hover(selector, 0.5, 0.5);
  }

  /** Likewise, at these shares of its width and height. */
  String hover(String selector, double across, double down) {
    WebElement element = find(selector);
    driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
    List<?> size =
        (List<?>)
            driver.executeScript(
                "const box = arguments[0].getBoundingClientRect(); return [box.width, box.height]",
                element);
    int right = (int) ((across - 0.5) * ((Number) size.getFirst()).doubleValue());
    int below = (int) ((down - 0.5) * ((Number) size.getLast()).doubleValue());
    new Actions(driver).moveToElement(element, right, below).perform();
    return text("#tip");
  }

  /** The text of each element that matches now. */
  List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())",
                selector);
    return texts.stream().map(String::valueOf).toList();
  }

  Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  /** What the console has shown since this was last asked. */
  List<String> console() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
