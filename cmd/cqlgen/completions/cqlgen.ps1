# Completion of cqlgen for PowerShell.
Register-ArgumentCompleter -Native -CommandName cqlgen, cqlgen.exe -ScriptBlock {
    param($typed, $command, $cursor)
    $length = $cursor - $command.Extent.StartOffset
    $line = $command.Extent.Text.PadRight($length).Substring(0, $length).Replace('"', "'")
    foreach ($found in & $command.GetCommandName() __complete $line 2>$null) {
        if ($found -ne ':files') {
            $parts = $found -split "`t"
            [Management.Automation.CompletionResult]::new($parts[0], $parts[0], 'ParameterValue', $parts[-1])
        } elseif ($typed -match '^(.*=)(.*)$') {
            # Where nothing is returned PowerShell offers files itself, but not after NAME=.
            $prefix = $Matches[1]
            foreach ($file in [Management.Automation.CompletionCompleters]::CompleteFilename($Matches[2])) {
                [Management.Automation.CompletionResult]::new($prefix + $file.CompletionText, $file.ListItemText, $file.ResultType, $file.ToolTip)
            }
        }
    }
}
