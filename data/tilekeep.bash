# shellcheck shell=bash
# Completion for tilekeep. It reads the commands and their options from the program's own help.

_tilekeep() {
  local word=${COMP_WORDS[COMP_CWORD]} commands name words=
  local kinds="entities players structures containers resources areas chunks"

  commands=$(LC_ALL=C.UTF-8 "$1" --help 2>/dev/null | sed -n 's/^  \(.\{15\}\) .*/\1/p')
  name=${COMP_WORDS[1]-}
  if ((COMP_CWORD == 1)); then
    words=$(cut -d' ' -f1 <<<"$commands" | sort -u)
  elif ((COMP_CWORD == 2)) && [[ $word != -* ]]; then
    words=$(awk -v name="$name" '$1 == name { print $2 }' <<<"$commands")
  elif [[ $word == -* ]]; then
    words=$("$1" "${COMP_WORDS[@]:1:COMP_CWORD > 2 ? 2 : 1}" --help 2>/dev/null |
      sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
  elif ((COMP_CWORD == 3)) && [[ $name == ctl ]]; then
    words="status save load mark saving backup"
  elif ((COMP_CWORD == 3)) && [[ $name == list ]]; then
    words=$kinds
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _tilekeep tilekeep
