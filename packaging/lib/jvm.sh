# shellcheck shell=bash
# Finds, tunes and starts the JVM, for a checkout's ./ringway and the tarball's bin/ringway alike.

# How the JVM runs: sets jvm_flags for the given Java version and command.
tune_jvm() {
  jvm_flags=(
    # Items live off the heap and requests allocate next to nothing, so a small heap will do.
    -XX:+UseSerialGC -Xms16m -Xmn8m
    # Out of the way: each node keeps to its own memory limit.
    -XX:MaxDirectMemorySize=4096g
    # Gives back what the compiler and bursts of buffers have freed. Older JVMs lack the flag.
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockExperimentalVMOptions -XX:TrimNativeHeapInterval=5000
    # Netty loads its native transports.
    --enable-native-access=ALL-UNNAMED
    # Its leak sampling takes a stack trace every few requests. RINGWAY_LEAK_LOG overrides this.
    -Dio.netty.leakDetection.level=disabled
    # A multishot accept cannot be paused, and would spin while the process is out of files.
    -Dio.netty.iouring.acceptMultiShotEnabled=false
  )
  if [[ $2 == router || $2 == up ]]; then
    # A change of the ring needs more, and each step that the heap grows by is a pause.
    jvm_flags+=(-Xms64m)
  elif [[ $2 == edge ]]; then
    # Parsed heads are garbage. With this much room, collections take under 1% of the time.
    jvm_flags+=(-Xms96m -Xmn48m)
  elif [[ $2 == demo ]]; then
    # Its servers get these flags too. Four optimizing compilers would take the cores from them.
    jvm_flags+=(-Xms128m -Xmn64m -XX:TieredStopAtLevel=1)
  elif [[ $2 =~ ^(ring|purge|queue|check|schema|completion|help|--help|--version)$ ]]; then
    # These only wait for a server or end at once, and start sooner without the optimizing compiler.
    jvm_flags+=(-XX:TieredStopAtLevel=1)
  fi
  if (($1 >= 24)); then
    jvm_flags+=(--sun-misc-unsafe-memory-access=allow)
  fi
  # Huge pages behind the items save TLB misses. A later setting wins, so the user's goes last.
  export GLIBC_TUNABLES="glibc.malloc.hugetlb=1${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}"
}

fail() {
  printf 'ringway: %s\n' "$*" >&2
  exit 1
}

# Prints the folder that really holds a file. Older macOS has no readlink -f.
real_folder() (
  unset CDPATH
  file=$1
  while cd -P -- "$(dirname -- "$file")" && file=${file##*/} && [[ -L $file ]]; do
    file=$(readlink -- "$file")
  done
  pwd -P
)

find_java() {
  if [[ -n ${JAVA_HOME:-} ]]; then
    [[ -x $JAVA_HOME/bin/java ]] ||
      fail "JAVA_HOME is $JAVA_HOME, which has no bin/java. Point it at Java 17 or newer, or unset it."
    printf '%s\n' "$JAVA_HOME/bin/java"
  else
    command -v java || fail "Java is not installed. Install Java 17 or newer, or set JAVA_HOME to it."
  fi
}

# Prints the major version. Only a shim, which has no release file beside it, is started to ask.
java_version() {
  local release text
  release=$(real_folder "$1")/../release
  if [[ -r $release ]]; then text=$(<"$release"); else text=$("$1" -version 2>&1) || true; fi
  local pattern='(JAVA_VERSION=|version )"(1\.)?([0-9]+)'
  [[ $text =~ $pattern ]] || fail "$1 does not run. Install Java 17 or newer, or set JAVA_HOME to it."
  printf '%s\n' "${BASH_REMATCH[3]}"
}

# Sets java and version.
choose_java() {
  java=$(find_java)
  version=$(java_version "$java")
  ((version >= 17)) || fail "$java is Java $version, and Ringway needs 17 or newer. Install one, or set JAVA_HOME to one."
}

# Prints where a folder keeps its archive of parsed classes, which only fits the Java that made it
# and jars that have not moved. An upgraded Java has another release file.
archive_in() {
  local folder home key
  folder=$(cd -P -- "$1" && pwd)
  home=$(real_folder "$java")/..
  key=$({ echo "$folder $home" && cat "$home/release"; } 2>/dev/null | cksum) || true
  printf '%s\n' "$folder/$2-${key%% *}.jsa"
}

# Makes an archive, given its file and the class path, of the classes that a rehearsal loads.
# It appears whole or not at all. If it does not, the JVM's output is printed.
archive_classes() {
  local work=$1.$$ status=0
  mkdir -- "$work" || return
  tune_jvm "$version" ring
  {
    "$java" "${jvm_flags[@]}" -XX:DumpLoadedClassList="$work/classes" -cp "$2" dev.ringway.app.Rehearsal "$work" &&
      "$java" -XX:+UseSerialGC -Xshare:dump -XX:SharedClassListFile="$work/classes" -XX:SharedArchiveFile="$work/archive" -cp "$2" &&
      chmod 644 "$work/archive" && mv -f -- "$work/archive" "$1"
  } </dev/null >"$work/log" 2>&1 || { status=1 && cat "$work/log"; }
  rm -rf -- "$work"
  return "$status"
}

# Replaces the shell with Ringway, given an archive that may be missing, the class path and the arguments.
run_ringway() {
  local archive=$1 class_path=$2 user_flags
  shift 2
  # An init script that was written for twemproxy runs a link of that name.
  [[ ${0##*/} != nutcracker ]] || set -- router "$@"
  tune_jvm "$version" "${1:-}"
  # The demo passes its flags on to JVMs with other classes.
  if [[ -r $archive && ${1:-} != demo ]]; then
    # A JVM that cannot use the archive does without, and need not say so.
    jvm_flags+=(-XX:SharedArchiveFile="$archive" '-Xlog:cds*=off')
    ((version < 25)) || jvm_flags+=('-Xlog:aot*=off')
  fi
  read -r -d '' -a user_flags <<<"${RINGWAY_JAVA_OPTS:-}" || true
  exec "$java" "${jvm_flags[@]}" ${user_flags[@]+"${user_flags[@]}"} -cp "$class_path" dev.ringway.app.Main "$@"
}
