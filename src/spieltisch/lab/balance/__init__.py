"""The balance report. Only this package needs the extra `lab`."""
