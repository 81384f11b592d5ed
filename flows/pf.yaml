# Prompt Flow reads this from the working folder or a parent. It sends no telemetry, and leaves no trace daemon running.
telemetry:
  enabled: false
extension:
  telemetry_enabled: false
trace:
  destination: none
