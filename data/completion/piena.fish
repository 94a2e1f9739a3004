complete -c piena -l sample -d 'Open a copy of the sample map'
complete -c piena -l version -d 'Print the version'
complete -c piena -l help -d 'List the options'
