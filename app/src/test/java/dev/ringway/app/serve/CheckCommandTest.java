package dev.ringway.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.app.cli.Run;
import dev.ringway.testkit.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code ringway check}, and twemproxy's {@code -t}. */
class CheckCommandTest {
  private static final String OPEN = "p: {listen: '0.0.0.0:1', servers: ['a:1:1']}";

  @TempDir Path folder;

  /** The file takes the place of the @. */
  private Run run(String command, String file) throws IOException {
    return Run.of(command.replace("@", "" + Files.writeString(folder.resolve("f.yml"), file)));
  }

  @Test
  void eachPartsMistakeIsReportedOnceAndNoneThatOnlyFollowsFromIt() throws IOException {
    Run run =
        run(
            "check @ --json",
            """
            nodes:
              one: {listen: 1, memory: lots}
            pools:
              a: {resp_listen: 2, servers: [one]}
              b:
                resp_listen: 3
                timout: 1s
                srevers: ['a:1']
              c:
                resp_listen: 4
                servers:
                  - 'a:0'
                  - 'b:0'
            backends:
              web: {servers: [192.0.2.1], balance: randum}
            edge: {listen: 5}
            l4: {mode: nat, vip: '192.0.2.100:80', backends: web}
            """);

    JsonNode problems = run.json().get("problems");
    assertThat(problems).map(one -> one.get("line").asInt()).containsExactly(2, 7, 8, 12, 13, 15);
    assertThat(problems.get(1).get("cause").asString()).endsWith("did you mean 'timeout'?");
    assertThat(run.json().get("valid").asBoolean()).isFalse();
    assertThat(run.err().lines())
        .hasSize(6)
        .allMatch(line -> line.matches("ringway: .*f.yml, line .*"));
    assertThat(run.exitCode()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "|" + OPEN + "| line 1: other machines can reach",
        "| nodes: {a: {listen: 1, memory: 1t}} | not enough memory",
        "--admin-port 1 | nodes: {a: {listen: 1}} | already taken",
        "| pools: {a: {resp_listen: 1, servers: &s ['a:1']}, b: {resp_listen: 2, servers: *s}} | line 1: pool 'b': it shares",
        "--data-dir @ | pools: {a: {resp_listen: 1, servers: ['a:1']}} | not a folder",
        "--zookeeper embedded --handover 0.0.0.0 --allow-no-password |"
            + OPEN
            + "| cannot be 0.0.0.0",
        "| {backends: {a: {servers: [b]}}, edge: {listen: 1, access_log: no/log}} | cannot be written",
        "| nodes: {a: {listen: 1, snapshot_dir: f.yml}} | not a folder",
        "| nodes: {a: {listen: 1, snapshot_dir: s}, b: {listen: 2, snapshot_dir: ./s}} | same folder",
        "--for router | nodes: {a: {listen: 1}} | has no pools",
        "--for edge | nodes: {a: {listen: 1}} | no section 'edge'",
        "--for dns | nodes: {a: {listen: 1}} | 'dns' is missing",
        "--for l4 | nodes: {a: {listen: 1}} | 'l4' is missing"
      })
  void whatAStartWouldRefuseIsRefused(String flags, String file, String cause) throws IOException {
    Run run = run("check @" + (flags == null ? "" : " " + flags), file);
    assertThat(run.err()).contains(cause);
    assertThat(run.exitCode()).isEqualTo(3);
  }

  @Test
  void aValidFileGetsItsWarningsAndLeavesNothingBehind() throws IOException {
    String file = OPEN.replace("}", ", auto_eject_hosts: true}");
    assertThat(run("check @ --allow-no-password", file).out())
        .contains("Warning: ", "add --zookeeper embedded", "valid for 'ringway router'");

    assertThat(run("check @", "nodes: {a: {listen: %s/no/socket}}".formatted(folder)).out())
        .contains("Warning: ", "line 1: the folder of", "valid for 'ringway up'");

    Run coordinated =
        run("check @ --allow-no-password --zookeeper embedded --data-dir @.d --json", file);
    assertThat(coordinated.json().get("valid").asBoolean()).isTrue();
    assertThat(coordinated.json().get("warnings")).isEmpty();
    assertThat(folder.toFile().list()).containsExactly("f.yml");
  }

  @Test
  void twemproxysTestOfAFileTakesAllItsFlagsAndStartsNothing() throws IOException {
    Run valid =
        run(
            "router -td -c absent -c@ -d -m 512 --pid-file=@.pid -o @.log --allow-no-password",
            OPEN);
    assertThat(valid.err()).contains("f.yml' syntax is ok");
    assertThat(valid.exitCode()).isZero();
    assertThat(folder.toFile().list()).containsExactly("f.yml");

    Run invalid = run("router --test-conf --conf-file @", OPEN);
    assertThat(invalid.err()).contains("line 1: other machines", "f.yml' syntax is invalid");
    assertThat(invalid.exitCode()).isEqualTo(1);
  }

  @Test
  void theManualsFilesAreValidAndItsMistakesAreReportedAsItShows() throws IOException {
    for (String file : Manual.page("moving.md").examples("yaml")) {
      assertThat(run("check @", file).err()).isEmpty();
    }
    Manual page = Manual.page("command-line.md");
    String said = run("check @", page.examples("yaml").get(0)).err();
    assertThat(said).isNotEmpty();
    assertThat(page.text()).contains(said.replace("" + folder.resolve("f.yml"), "nutcracker.yml"));
  }
}
