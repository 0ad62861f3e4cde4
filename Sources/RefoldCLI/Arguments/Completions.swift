/// Shell completion scripts, made from the commands' definitions.
struct Completions {
  enum Shell: String {
    case bash, zsh, fish
  }

  private let program: String
  private let function: String
  private let definitions: [CommandDefinition]
  private let features: [String]

  init(program: String, commands: [any Command.Type], features: [String]) {
    self.program = shellWord(program)
    self.function = "_" + program.filter { $0.isASCII && ($0.isLetter || $0.isNumber) }
    self.definitions = commands.map { $0.definition }
    // A shell expands the words of a completion list, so only plain names go in.
    self.features = features.filter { shellWord($0) == $0 && !$0.contains(":") }
  }

  func script(for shell: Shell) -> String {
    switch shell {
    case .bash: bash
    case .zsh: zsh
    case .fish: fish
    }
  }

  private var commandNames: String { definitions.map(\.name).joined(separator: " ") }

  private func choices(of option: Option) -> String? {
    let words = option.name == Option.feature.name ? features : option.choices
    return words.isEmpty ? nil : words.joined(separator: " ")
  }

  private var bash: String {
    let values = [Option.feature, .dates, .format, .color].map {
      "    \($0.spelling)) words='\(choices(of: $0) ?? "")' ;;\n"
    }
    let options = definitions.map {
      "      \($0.name)) words='\($0.options.map(\.spelling).joined(separator: " ")) --help' ;;\n"
    }
    return """
      \(function)() {
        local current=${COMP_WORDS[COMP_CWORD]} words=
        case ${COMP_WORDS[COMP_CWORD-1]} in
      \(values.joined())    help) words='\(commandNames)' ;;
        esac
        if [[ $COMP_CWORD == 1 ]]; then
          words='\(commandNames) help --help --version'
        elif [[ $current == -* ]]; then
          case ${COMP_WORDS[1]} in
      \(options.joined())    esac
        fi
        COMPREPLY=($(compgen -W "$words" -- "$current"))
      }
      complete -o default -F \(function) \(program)

      """
  }

  private var zsh: String {
    let summaries = definitions.map { "    \(shellWord("\($0.name):\($0.summary)"))\n" }
    let cases = definitions.map { definition in
      let options = definition.options.map { option in
        let action =
          choices(of: option).map { "(\($0))" } ?? (option.value == "FILE" ? "_files" : " ")
        let value = option.value.map { ":\($0):\(action)" } ?? ""
        return shellWord(
          "\(option.isRepeatable ? "*" : "")\(option.spelling)[\(option.help)]\(value)")
      }
      return
        "    \(definition.name)) _arguments \(options.joined(separator: " ")) '*:file:_files' ;;\n"
    }
    return """
      #compdef \(program)
      \(function)() {
        local -a subcommands=(
      \(summaries.joined())  )
        if (( CURRENT == 2 )) || [[ $words[2] == help ]]; then
          _describe command subcommands
          return
        fi
        shift words
        (( CURRENT-- ))
        case $words[1] in
      \(cases.joined())  esac
      }
      if [[ $funcstack[1] == \(function) ]]; then \(function) "$@"; else compdef \(function) \(program); fi

      """
  }

  private var fish: String {
    definitions.flatMap { definition in
      [
        "complete -c \(program) -n __fish_use_subcommand -f -a \(definition.name) -d \(shellWord(definition.summary))\n"
      ]
        + definition.options.map { option in
          let value =
            choices(of: option).map { " -x -a '\($0)'" } ?? (option.value == nil ? "" : " -r")
          return
            "complete -c \(program) -n '__fish_seen_subcommand_from \(definition.name)' -l \(option.name)\(value) -d \(shellWord(option.help))\n"
        }
    }.joined()
  }
}
