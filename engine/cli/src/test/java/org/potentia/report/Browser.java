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

  private void awaitDrawing() {
    find("main[aria-busy=false]");
  }

  String text(String selector) {
    return find(selector).getDomProperty("textContent");
  }

  /** What the page shows with the pointer at the middle of an element. */
  String hover(String selector) {
    WebElement element = find(selector);
    driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
    new Actions(driver).moveToElement(element).perform();
    return text("#tip");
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
